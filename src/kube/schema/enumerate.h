/* What a tool needs to visit every type and field of a stack, rather than to look one up. */
#ifndef KUSTC_KUBE_SCHEMA_ENUMERATE_H
#define KUSTC_KUBE_SCHEMA_ENUMERATE_H

#include "kube/schema/describe.h"

struct type_names {
	ARRAY_MEMBERS(struct schema_type_name);
};

/*
 * The types that the user layers and the Kubernetes layers describe or give a scope, by kind and
 * then API version. Lists such as PodList are left out, since a build takes them apart.
 */
struct type_names schemas_list_types(struct arena *arena, const struct schemas *schemas);

/* Whether any built-in version of Kubernetes has the type. */
bool schemas_is_kubernetes_type(struct schema_type_name name);

struct schema_file {
	struct str path;
	bool is_export; /* `openapi export` wrote it */
};

struct schema_files {
	ARRAY_MEMBERS(struct schema_file);
};

/* The files of the user layers, uppermost first. */
struct schema_files schemas_list_files(struct arena *arena, const struct schemas *schemas);

/* The uppermost built-in version, as an index for schemas_version_name. */
size_t schemas_chosen_version(const struct schemas *schemas);

/* The names that schema_field knows one by one, in byte order. */
struct str_list schema_list_fields(struct arena *arena, const struct schema *object);

/* What schema_field gives for every other name, or NULL. */
const struct schema *schema_other_fields(const struct schemas *schemas, struct diag *diag,
					 const struct schema *object);

/*
 * A recursive definition gives a new schema at each level, but its keys repeat. Two schemas of a
 * stack that have equal keys describe the same. A key is made of addresses: never print or sort it.
 */
struct str schema_key(struct arena *arena, const struct schema *schema);

#endif
