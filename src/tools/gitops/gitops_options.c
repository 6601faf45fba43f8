#include "tools/gitops/gitops_options.h"

#include "tools/gitops/repository_url.h"

/* Every form of URL has a colon, and no Kubernetes name has. */
static struct str key_of(struct arena *arena, struct str name)
{
	return str_has_char(name, ':') ? repository_key(arena, name) : name;
}

void local_sources_add(struct arena *arena, struct local_sources *sources, struct str name,
		       struct str folder)
{
	map_put(arena, &sources->by_key, key_of(arena, name),
		arena_copy(arena, &folder, sizeof(folder)));
	ARRAY_PUSH(arena, &sources->folders, folder);
}

struct str local_sources_find(struct arena *arena, const struct local_sources *sources,
			      struct str name)
{
	const struct str *folder =
		sources->folders.count ? map_get(&sources->by_key, key_of(arena, name)) : NULL;

	return folder ? *folder : STR("");
}
