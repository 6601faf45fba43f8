/* Finding the roots below a folder: the kustomizations that are not Components. */
#ifndef KUSTC_TOOLS_REPO_ROOTS_H
#define KUSTC_TOOLS_REPO_ROOTS_H

#include "base/os/pool.h"
#include "io/fs/fs.h"
#include "kustomize/render/root.h"

/* The file that `build -R -o` writes for each root. */
#define RENDERED_FILE "rendered.yaml"

/* A folder to search, on the disk or in a revision. */
struct root_tree {
	struct fs *fs;
	struct str given; /* as the user wrote it */
	struct str real;
	struct str_list route; /* the links that lead from `given` to `real` */
	struct str existing; /* `real`, or the nearest folder above it if it is missing */
};

/* Fails unless `folder` is a local folder. */
bool root_tree_open(struct root_tree *tree, struct diag *diag, struct fs *fs, struct str folder);

/* The same, but a folder that does not exist is taken for an empty one. */
bool root_tree_open_or_empty(struct root_tree *tree, struct diag *diag, struct fs *fs,
			     struct str folder);

/* The root in the folder `name` of the tree. Its path lives in `arena`. */
struct root root_in_tree(struct arena *arena, const struct root_tree *tree, struct str name);

/* Puts roots into the byte order of their names. */
void roots_sort(struct root_list *roots);

/* A root must pass every selector. A zeroed struct selects every root. */
struct root_selectors {
	bool leaves; /* only the roots that no other root uses */
	struct str_list exclude; /* clean globs, each followed by a NUL */
	unsigned shard, shard_count; /* `shard` counts from 1 */

	/* More such globs, which start at the repository's top, and the tree's path from there. */
	struct located_list exclude_from_top;
	struct str tree_from_top;
};

static inline bool root_selectors_exclude_any(const struct root_selectors *selectors)
{
	return selectors->exclude.count || selectors->exclude_from_top.count;
}

/* Whether a glob of --exclude's kind matches `path` or a folder above it. Each ends in a NUL. */
bool globs_match(const struct located_list *globs, struct str path);

/* Whether the selectors exclude the folder `name` of a tree. `name` is followed by a NUL. */
bool root_is_excluded(const struct root_selectors *selectors, struct str name);

/* The same for a name that does not depend on the tree, as a deployment's does not. */
bool root_name_is_excluded(const struct root_selectors *selectors, struct str name);

/* The shard depends on the name alone, so a root stays in it as other roots come and go. */
bool root_is_in_shard(const struct root_selectors *selectors, struct str name);

/*
 * Sets `roots` to the selected folders that hold a kustomization file: named relative to the tree,
 * sorted and in the arena of `diag`. Components are still among them, because recognising one takes
 * a parse, which the build will do anyway. Links to folders and `.git` are skipped.
 */
bool roots_find(const struct root_tree *tree, const struct root_selectors *selectors,
		struct pool *pool, struct diag *diag, struct root_list *roots);

/* The same, and sets `with_bases` to the roots that would be selected without `leaves`. */
bool roots_find_with_bases(const struct root_tree *tree, const struct root_selectors *selectors,
			   struct pool *pool, struct diag *diag, struct root_list *roots,
			   struct root_list *with_bases);

/* Whether a root from roots_find is a Component, valid or not. `arena` is scratch space. */
bool root_is_component(struct arena *arena, const struct root_tree *tree, const struct root *root);

#endif
