/*
 * Which kustomizations use which, learnt without building: nothing is fetched or run, and a file
 * with invalid settings is still used as far as possible. Folders are real paths.
 */
#ifndef KUSTC_TOOLS_REPO_ROOT_GRAPH_H
#define KUSTC_TOOLS_REPO_ROOT_GRAPH_H

#include "base/os/pool.h"
#include "io/fs/fs.h"

bool root_graph_is_component(struct arena *arena, struct fs *fs, struct str folder);

/* What one kustomization names. The paths are absolute and clean, but their links are not followed.
 */
struct named_paths {
	struct str folder, file;
	bool is_component, is_broken;
	struct str_list
		included; /* its resources, bases, components and the settings of its plugins */
	struct str_list patches;
};

/* The result lives in `arena`. */
struct named_paths root_graph_named_paths(struct arena *arena, struct fs *fs, struct str folder);

/*
 * Whether two fs that differ only in the files `changed` have the same kustomizations, each of
 * which names the same paths.
 */
bool root_graph_is_same(struct fs *first, struct fs *second, const struct str_list *changed);

/* Drops Components, and roots that another root uses, from `names` (relative to `top`). */
void root_graph_keep_leaves(struct fs *fs, struct str top, struct pool *pool,
			    struct str_list *names);

#endif
