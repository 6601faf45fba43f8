/*
 * Fills structs from trees, as Go's encoding/json fills kustomize's types: names match in any case,
 * several spellings of one field apply in byte order, and a null leaves a value as it was.
 */
#ifndef KUSTC_YAML_UNMARSHAL_UNMARSHAL_H
#define KUSTC_YAML_UNMARSHAL_UNMARSHAL_H

#include "base/diag/diag.h"
#include "yaml/tree/node.h"
#include "yaml/unmarshal/field_table.h"

/* Which Go library reads a setting in kustomize. */
enum unmarshal_rules {
	RULES_JSON, /* encoding/json: only a string is a string */
	RULES_YAML_AS_JSON, /* sigs.k8s.io/yaml: a number or bool is converted, unless promoted */
	RULES_YAML, /* go-yaml: any scalar is its text, case matters, and null items are dropped */
};

struct unmarshaler {
	struct arena *arena; /* owns the results, which also borrow from the tree */
	struct diag *diag;
	enum unmarshal_rules rules;
	bool ignores_unknown_fields;
	bool case_matters; /* as for Kubernetes' own decoder; RULES_YAML implies it */
	const struct field_table *kustomization; /* optional: for a hint on indented fields */
};

/* Fills `value`, whose type `table` describes. Messages call it `name`. A NULL `node` is null. */
bool unmarshal(const struct unmarshaler *unmarshaler, struct str name,
	       const struct field_table *table, const struct node *node, void *value);

#endif
