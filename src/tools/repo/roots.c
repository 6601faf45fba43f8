#include "tools/repo/roots.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>

#include "base/core/path.h"
#include "base/text/sha256.h"
#include "io/git/git_url.h"
#include "kustomize/load/loader.h"
#include "tools/repo/root_graph.h"

enum { LISTING_COST = 2 << 10 }; /* the cost of listing a folder, for pool_announce */

bool root_tree_open(struct root_tree *tree, struct diag *diag, struct fs *fs, struct str folder)
{
	struct load_log log = {0};
	struct git_url url;

	if (git_url_parse(diag->arena, folder, &url)) {
		error_at(diag, NO_POS,
			 "roots can be looked for only in a local folder, not at a URL");
		return error_hint(diag, "clone the repository, or start a local path with ./");
	}

	const struct loader *loader = loader_open(&(struct load_context){diag->arena, diag, &log},
						  (struct storage){fs}, folder, true);

	if (loader)
		*tree = (struct root_tree){fs, folder, loader->root, log.probed, loader->root};
	return loader != NULL;
}

bool root_tree_open_or_empty(struct root_tree *tree, struct diag *diag, struct fs *fs,
			     struct str folder)
{
	struct arena *arena = diag->arena;
	struct str path = fs_absolute(fs, arena, folder), above = path;
	struct fs_found found = fs_find(fs, arena, (struct fs_query){path});

	if (found.error != ENOENT || str_contains(folder, STR("://")))
		return root_tree_open(tree, diag, fs, folder);
	while (found.kind != FS_FOLDER && above.len > 1) {
		above = path_dir(arena, above);
		found = fs_find(fs, arena, (struct fs_query){above});
	}
	*tree = (struct root_tree){fs, folder,
				   path_join(arena, found.path, str_skip(path, above.len)),
				   .existing = found.path};
	return true;
}

struct root root_in_tree(struct arena *arena, const struct root_tree *tree, struct str name)
{
	struct str path = path_join(arena, tree->given, name);

	/* The "./" keeps a folder called github.com/a/b from being taken for a URL. */
	return (struct root){path_is_absolute(path) ? path : str_concat(arena, STR("./"), path),
			     name};
}

static int compare_names(const void *a, const void *b)
{
	return str_compare(((const struct root *)a)->name, ((const struct root *)b)->name);
}

void roots_sort(struct root_list *roots)
{
	if (roots->count > 1)
		qsort(roots->items, roots->count, sizeof(*roots->items), compare_names);
}

static bool selector_matches(struct str glob, struct str name)
{
	if (str_is(name, "."))
		return str_is(glob, ".");
	return fnmatch(glob.ptr, name.ptr, FNM_LEADING_DIR) == 0 ||
	       (str_strip_prefix(&glob, STR("**/")) &&
		fnmatch(glob.ptr, name.ptr, FNM_LEADING_DIR) == 0);
}

bool globs_match(const struct located_list *globs, struct str path)
{
	ARRAY_EACH(glob, globs)
		if (selector_matches(glob->text, path))
			return true;
	return false;
}

static bool flag_excludes(const struct root_selectors *selectors, struct str name)
{
	ARRAY_EACH(glob, &selectors->exclude)
		if (selector_matches(*glob, name))
			return true;
	return false;
}

bool root_is_excluded(const struct root_selectors *selectors, struct str name)
{
	struct arena scratch = {0};
	bool is_excluded = flag_excludes(selectors, name) ||
			   (selectors->exclude_from_top.count &&
			    globs_match(&selectors->exclude_from_top,
					path_join(&scratch, selectors->tree_from_top, name)));

	arena_release(&scratch);
	return is_excluded;
}

bool root_name_is_excluded(const struct root_selectors *selectors, struct str name)
{
	return flag_excludes(selectors, name) || globs_match(&selectors->exclude_from_top, name);
}

bool root_is_in_shard(const struct root_selectors *selectors, struct str name)
{
	uint8_t digest[SHA256_BYTES];
	uint32_t number = 0;

	if (!selectors->shard_count)
		return true;
	sha256(name, digest);
	for (size_t i = 0; i < sizeof(number); i++)
		number = number << 8 | digest[i];
	return number % selectors->shard_count == selectors->shard - 1;
}

struct listing {
	struct str name;
	struct fs_entries entries;
};

/* The folders at one depth, which are listed in parallel. */
struct level {
	ARRAY_MEMBERS(struct listing);
	const struct root_tree *tree;
	const struct root_selectors *selectors;
};

static bool list_folder(void *context, size_t index, struct arena *arena, struct diag *diag)
{
	const struct level *level = context;
	struct listing *folder = &level->items[index];
	int error = fs_list(level->tree->fs, arena,
			    path_join(arena, level->tree->real, folder->name), &folder->entries);

	if (!error || error == ENOENT || root_is_excluded(level->selectors, folder->name))
		return true;
	error_at(diag, NO_POS, "cannot look for roots in `%s`: %s",
		 path_join(arena, level->tree->given, folder->name).ptr, strerror(error));
	return error_hint(diag, "--exclude leaves a folder out");
}

static bool holds_kustomization(const struct fs_entries *entries)
{
	ARRAY_EACH(entry, entries)
		if (entry->kind != FS_FOLDER && is_kustomization_name(entry->name))
			return true;
	return false;
}

static void add_subfolders(struct arena *arena, const struct listing *folder, struct level *next)
{
	ARRAY_EACH(entry, &folder->entries) {
		if (entry->kind != FS_FOLDER || str_is(entry->name, ".git"))
			continue;

		struct str name = path_join(arena, folder->name, entry->name);

		/* --leaves needs excluded folders too: a base that they use is not a leaf. */
		if (next->selectors->leaves || !root_is_excluded(next->selectors, name))
			ARRAY_PUSH(arena, next, (struct listing){name});
	}
}

static bool search_folders(struct level level, struct pool *pool, struct diag *diag,
			   struct str_list *names)
{
	struct arena listings = {0};
	bool ok = true;

	ARRAY_PUSH(diag->arena, &level, (struct listing){STR(".")});
	while (ok && level.count) {
		struct level next = {.tree = level.tree, .selectors = level.selectors};

		pool_announce(pool, level.count * LISTING_COST);
		ok = pool_each(pool, level.count, list_folder, &level, &listings, diag);
		ARRAY_EACH(folder, &level) {
			if (holds_kustomization(&folder->entries))
				ARRAY_PUSH(diag->arena, names, folder->name);
			add_subfolders(diag->arena, folder, &next);
		}
		arena_reset(&listings);
		level = next;
	}
	arena_release(&listings);
	return ok;
}

static struct root_list select_roots(struct arena *arena, const struct root_tree *tree,
				     const struct root_selectors *selectors,
				     const struct str_list *names)
{
	struct root_list roots = {0};

	ARRAY_EACH(name, names)
		if (!root_is_excluded(selectors, *name) && root_is_in_shard(selectors, *name))
			ARRAY_PUSH(arena, &roots, root_in_tree(arena, tree, *name));
	roots_sort(&roots);
	return roots;
}

bool roots_find_with_bases(const struct root_tree *tree, const struct root_selectors *selectors,
			   struct pool *pool, struct diag *diag, struct root_list *roots,
			   struct root_list *with_bases)
{
	struct str_list names = {0};

	*roots = *with_bases = (struct root_list){0};
	if (!search_folders((struct level){.tree = tree, .selectors = selectors}, pool, diag,
			    &names))
		return false;
	*roots = *with_bases = select_roots(diag->arena, tree, selectors, &names);
	if (selectors->leaves) {
		root_graph_keep_leaves(tree->fs, tree->real, pool, &names);
		*roots = select_roots(diag->arena, tree, selectors, &names);
	}
	return true;
}

bool roots_find(const struct root_tree *tree, const struct root_selectors *selectors,
		struct pool *pool, struct diag *diag, struct root_list *roots)
{
	struct root_list with_bases;

	return roots_find_with_bases(tree, selectors, pool, diag, roots, &with_bases);
}

bool root_is_component(struct arena *arena, const struct root_tree *tree, const struct root *root)
{
	return root_graph_is_component(arena, tree->fs, path_join(arena, tree->real, root->name));
}
