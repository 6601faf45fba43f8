/* Whether a type is namespaced. No file overrides a built-in layer in that. */
#include "kube/schema/kustomize_view.h"
#include "kube/schema/store.h"

static enum scope scope_of(const struct schemas *schemas, struct schema_type_name name)
{
	enum scope scope = SCOPE_UNKNOWN;

	for (size_t i = 0; schemas->builtins[i] != BUILTIN_KUSTOMIZATION; i++) {
		const struct builtin_type *type = builtin_find_type(schemas->builtins[i], name);

		if (type && type->scope != SCOPE_UNKNOWN)
			return type->scope;
	}
	if (schemas->needs)
		schemas->needs->by_scope = true;
	for (const struct user_layer *user = schemas->id.lowest; user; user = user->above) {
		const struct layer_type *type = layer_find_type(user->layer, name);

		if (type && type->scope != SCOPE_UNKNOWN)
			scope = type->scope;
	}
	return scope;
}

bool schemas_is_cluster_scoped(const struct schemas *schemas, struct str api_version,
			       struct str kind)
{
	return scope_of(schemas, (struct schema_type_name){api_version, kind}) == SCOPE_CLUSTER;
}

bool schemas_know_scope(const struct schemas *schemas, struct str api_version, struct str kind)
{
	return scope_of(schemas, (struct schema_type_name){api_version, kind}) != SCOPE_UNKNOWN;
}
