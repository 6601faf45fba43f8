/* A field spec names a field that a transformer changes, and the types that have the field. */
#ifndef KUSTC_KUBE_RESOURCE_FIELD_SPEC_H
#define KUSTC_KUBE_RESOURCE_FIELD_SPEC_H

#include "base/diag/source.h"
#include "kube/resource/gvk.h"

struct field_spec {
	struct gvk gvk;
	struct str path; /* field names between slashes; `\/` is a slash in a name */
	bool create;
	struct pos pos;
	bool order_unknown; /* its order among kustomize's specs for its type is not known */
};

struct field_specs {
	ARRAY_MEMBERS(struct field_spec);
};

/* The fields that refer by name to resources of the `target` type. */
struct reference_rule {
	struct gvk target;
	struct field_specs referrers;
};

struct reference_rules {
	ARRAY_MEMBERS(struct reference_rule);
};

enum spec_table {
	SPECS_NAME_PREFIX,
	SPECS_NAME_SUFFIX,
	SPECS_NAMESPACE,
	SPECS_COMMON_LABELS,
	SPECS_LABELS,
	SPECS_TEMPLATE_LABELS,
	SPECS_COMMON_ANNOTATIONS,
	SPECS_VAR_REFERENCE,
	SPECS_IMAGES,
	SPECS_REPLICAS,
	SPEC_TABLE_COUNT,
};

/* What one `configurations` file holds, or the sum of several. */
struct spec_tables {
	struct field_specs specs[SPEC_TABLE_COUNT];
	struct reference_rules references;
};

#endif
