/*
 * Trees to structs, as Go's encoding/json fills kustomize's types: names match in any case, several
 * spellings of one field apply in byte order, and a null leaves a value as it was.
 */
#ifndef KUSTC_CONFIG_DECODE_H
#define KUSTC_CONFIG_DECODE_H

#include "config/shape.h"
#include "util/diag.h"
#include "yaml/node.h"

struct decoder {
	struct arena *arena; /* owns the results, which also borrow from the tree */
	struct diag *diag;
	bool ignores_unknown_fields;
	bool converts_to_strings; /* a number or bool will do for a string: sigs.k8s.io/yaml */
};

/* Fills `value`, which has the given shape. Messages call it `name`. A NULL `node` is null. */
bool decode(const struct decoder *decoder, struct str name, const struct shape *shape,
	    const struct node *node, void *value);

#endif
