#include <stdlib.h>

#include "base/core/memory.h"
#include "base/core/path.h"
#include "io/git/git_revision_state.h"
#include "io/git/git_sparse.h"

static struct git_revision *open_revision(struct fs *disk, struct diag *diag, struct str folder,
					  struct str ref)
{
	struct git_repository repository;

	if (!git_repository_open(&repository, disk, diag, folder))
		return NULL;

	struct git_revision *revision = must_malloc(sizeof(*revision));

	*revision = (struct git_revision){.copy_lock = PTHREAD_MUTEX_INITIALIZER};
	revision->fs = fs_open_backend(disk, &git_tree_backend, &revision->tree);
	if (!git_tree_open(&revision->tree, diag, &repository, ref, git_sparse_files(disk))) {
		git_revision_close(revision);
		return NULL;
	}
	return revision;
}

struct git_revision *git_revision_open(struct fs *disk, struct diag *diag, struct str folder,
				       struct str ref)
{
	struct git_revision *revision = open_revision(disk, diag, folder, ref);

	if (revision)
		git_tree_read_ahead(&revision->tree, folder);
	return revision;
}

static const struct map *with_their_folders(struct git_tree *tree, const struct str_list *paths)
{
	struct map *set = ARENA_NEW(&tree->arena, struct map);

	ARRAY_EACH(each, paths)
		for (struct str path = str_copy(&tree->arena, *each);
		     path.len >= tree->top.path.len && !map_get(set, path);
		     path = path_parent(path))
			map_put(&tree->arena, set, path, set);
	return set;
}

struct git_revision *git_revision_open_by_index(struct fs *disk, struct diag *diag,
						struct str folder, struct str ref,
						struct str_list *changed)
{
	struct git_revision *revision = open_revision(disk, diag, folder, ref);

	if (!revision || !git_revision_list_changes(revision, diag, changed)) {
		git_revision_close(revision);
		return NULL;
	}

	/* The disk cannot stand for what a sparse checkout or a submodule's clone lacks. */
	if (revision->tree.left_out || revision->tree.submodules.count)
		git_tree_read_ahead(&revision->tree, folder);
	else
		revision->tree.differing = with_their_folders(&revision->tree, changed);
	return revision;
}

void git_revision_close(struct git_revision *revision)
{
	if (!revision)
		return;
	fs_close(revision->fs);
	git_tree_close(&revision->tree);
	arena_release(&revision->copy_arena);
	free(revision);
}

struct fs *git_revision_fs(const struct git_revision *revision)
{
	return revision->fs;
}

struct str git_revision_top(const struct git_revision *revision)
{
	return revision->tree.top.path;
}

struct str git_revision_id(const struct git_revision *revision)
{
	return revision->tree.id;
}

const struct submodule_changes *git_revision_submodules(const struct git_revision *revision)
{
	return &revision->tree.submodules;
}

static bool check_tree(struct git_tree *tree, struct diag *diag)
{
	pthread_mutex_lock(&tree->lock);

	const struct git_entry *entry = tree->unreadable;

	pthread_mutex_unlock(&tree->lock);
	if (!entry)
		return true;
	if (entry->is_submodule) {
		struct submodule_change wanted = {entry->path,
						  git_id_to_hex(diag->arena, entry->id)};
		const struct submodule_change *change =
			git_submodule_change_at(&tree->submodules, entry->path);

		return git_submodule_refuse(diag, tree->top.path, change ? change : &wanted);
	}
	error_at(diag, NO_POS, "git does not have %s as it is in %.*s", entry->path.ptr,
		 STR_ARG(str_or(tree->id, STR("the index"))));
	return error_hint(diag,
			  "a partial clone must be able to reach its remote; try `git fetch`");
}

bool git_revision_check(struct git_revision *revision, struct diag *diag)
{
	struct git_tree *tree = &revision->tree;

	return check_tree(tree, diag) && (!tree->left_out || check_tree(tree->left_out, diag));
}

struct str git_revision_copy(struct git_revision *revision, struct diag *diag)
{
	struct git_tree *tree = &revision->tree;
	struct str folder;

	pthread_mutex_lock(&revision->copy_lock);
	if (!revision->copy.len && scratch_folder(fs_scratch(revision->fs), &revision->copy_arena,
						  diag, NO_POS, &folder)) {
		if (git_tree_export(tree, diag, &tree->top, folder))
			revision->copy = folder;
		else
			remove_tree(str_copy(diag->arena, folder).ptr);
	}
	folder = revision->copy;
	pthread_mutex_unlock(&revision->copy_lock);
	return folder;
}
