#include "io/git/git_sparse.h"

#include <stdlib.h>

#include "base/core/map.h"
#include "base/core/memory.h"
#include "base/core/path.h"
#include "io/git/git_tree.h"

/* Each of these asks the disk first. The state is the tree of the files that are left out. */

static bool is_left_out(struct git_tree *tree, const char *path, int disk_error)
{
	return disk_error == ENOENT && path_is_within(str_from(path), tree->top.path);
}

static int sparse_kind(void *tree, const char *path, enum fs_kind *kind)
{
	int error = fs_disk_backend.kind(NULL, path, kind);

	return is_left_out(tree, path, error) ? git_tree_backend.kind(tree, path, kind) : error;
}

static int sparse_read(void *tree, struct arena *arena, const char *path, struct str *text)
{
	int error = fs_disk_backend.read(NULL, arena, path, text);

	return is_left_out(tree, path, error) ? git_tree_backend.read(tree, arena, path, text)
					      : error;
}

static int sparse_read_link(void *tree, struct arena *arena, const char *path, struct str *target)
{
	int error = fs_disk_backend.read_link(NULL, arena, path, target);

	return is_left_out(tree, path, error)
		       ? git_tree_backend.read_link(tree, arena, path, target)
		       : error;
}

static int sparse_list(void *tree, struct arena *arena, const char *path,
		       struct fs_entries *entries)
{
	struct fs_entries left_out = {0};
	struct map names = {0};
	int error = fs_disk_backend.list(NULL, arena, path, entries);

	if (!is_left_out(tree, path, error ? error : ENOENT) ||
	    git_tree_backend.list(tree, arena, path, &left_out) != 0)
		return error;
	ARRAY_EACH(entry, entries)
		map_add_key(arena, &names, entry->name);
	ARRAY_EACH(entry, &left_out)
		if (map_add_key(arena, &names, entry->name))
			ARRAY_PUSH(arena, entries, *entry);
	return 0;
}

static void sparse_close(void *tree)
{
	git_tree_close(tree);
	free(tree);
}

static const struct fs_backend sparse_backend = {sparse_kind, sparse_read, sparse_read_link,
						 sparse_list, sparse_close};

struct git_tree *git_sparse_files(struct fs *disk)
{
	return fs_state_of(disk, &sparse_backend);
}

bool git_sparse_lacks_any(struct fs *disk, struct str folder)
{
	struct git_tree *tree = git_sparse_files(disk);
	struct git_entry *entry;

	return tree && path_is_within(folder, tree->top.path) &&
	       git_tree_find(tree, folder, &entry) == 0;
}

/* Each entry is "TAG MODE ID STAGE", a tab, the path and a NUL. The tag of one left out is S. */
static void add_left_out(struct git_tree *tree, struct str listing)
{
	struct str entry, mode, id, stage, name;

	while (str_cut(listing, '\0', &entry, &listing))
		if (str_strip_prefix(&entry, STR("S ")) && str_cut(entry, ' ', &mode, &entry) &&
		    str_cut(entry, ' ', &id, &entry) && str_cut(entry, '\t', &stage, &name))
			git_tree_add(tree, name, mode, id);
}

/* The nearest real folder at or above `folder`. */
static struct str existing_folder(struct fs *disk, struct arena *arena, struct str folder)
{
	struct fs_found found =
		fs_find(disk, arena, (struct fs_query){fs_absolute(disk, arena, folder)});

	if (!path_is_absolute(found.path))
		return STR("/");
	return found.kind == FS_FOLDER ? found.path : path_dir(arena, found.path);
}

bool git_sparse_complete(struct fs *disk, struct diag *diag, struct str folder)
{
	struct arena *arena = diag->arena;
	struct git_repository repository =
		git_repository_find(disk, arena, existing_folder(disk, arena, folder));
	struct str listing;

	if (git_sparse_files(disk) || !repository.top.len ||
	    !str_is(GIT_ASK(&repository, arena, "config", "--bool", "core.sparseCheckout"), "true"))
		return true;
	if (!GIT_RUN(&repository, diag, &listing, "ls-files", "-z", "-t", "--stage"))
		return false;

	struct git_tree *tree = must_malloc(sizeof(*tree));

	if (!git_tree_open_empty(tree, diag, &repository)) {
		sparse_close(tree);
		return false;
	}
	add_left_out(tree, listing);
	fs_replace_backend(disk, &sparse_backend, tree);
	return true;
}
