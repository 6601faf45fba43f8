/* How a compiled document names its types and states their scopes. */
#include <stdlib.h>

#include "kube/schema/compile.h"

struct group_version split_api_version(struct str api_version)
{
	struct group_version parts;

	if (str_cut(api_version, '/', &parts.group, &parts.version) && parts.group.len &&
	    parts.version.len)
		return parts;
	return (struct group_version){STR(""), api_version};
}

static struct str path_of(struct arena *arena, const struct layer_type *type)
{
	const char *within = type->scope == SCOPE_NAMESPACED ? NAMESPACED_PATH "/" : "";

	return str_format(arena, "/%.*s/%s%.*s", STR_ARG(type->name.api_version), within,
			  STR_ARG(type->name.kind));
}

static int by_path(const void *left, const void *right)
{
	const struct scope_path *a = left, *b = right;

	return str_compare(a->path, b->path);
}

struct scope_paths list_scope_paths(struct arena *arena, const struct layer_list *layers)
{
	struct scope_paths paths = {0};
	struct layer listed = {.arena = arena};

	ARRAY_EACH(layer, layers) {
		ARRAY_EACH(type, &(*layer)->types) {
			if ((*type)->scope == SCOPE_UNKNOWN ||
			    layer_find_type(&listed, (*type)->name))
				continue;
			layer_add_type(&listed, (*type)->name);
			ARRAY_PUSH(arena, &paths,
				   (struct scope_path){path_of(arena, *type), (*type)->name});
		}
	}
	if (paths.count)
		qsort(paths.items, paths.count, sizeof(*paths.items), by_path);
	return paths;
}
