/* Finds the pod specs, selectors and replicas in the schema of a custom type. */
#ifndef KUSTC_TOOLS_OPENAPI_WORKLOADS_H
#define KUSTC_TOOLS_OPENAPI_WORKLOADS_H

#include "kube/schema/describe.h"

/* A field on the way from the top of a resource. The top itself has no parent. */
struct schema_path {
	const struct schema_path *parent;
	struct str name;
	const struct schema *schema; /* of a list's items; NULL within an object of free form */
	bool is_list;
	bool is_required; /* by its parent */
};

struct pod_location {
	const struct schema_path *spec;
	const struct schema_path *template; /* the parent that has the pods' metadata, or NULL */
	const struct schema_path *selector; /* the template's sibling of that name, or NULL */
};

struct workload {
	ARRAY_OF(struct pod_location) pods;
	const struct schema_path *replicas; /* may be NULL */
};

/* Warns of a pod spec that no field spec can reach. The results are in the arena of `diag`. */
struct workload workload_find(struct diag *diag, const struct schemas *schemas,
			      struct schema_type_name type);

/* Follows names between slashes from `start`. Returns NULL if the schema rules that path out. */
const struct schema_path *schema_path_follow(struct diag *diag, const struct schemas *schemas,
					     const struct schema_path *start, struct str names);

#endif
