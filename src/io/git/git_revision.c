#include <stdlib.h>

#include "base/core/memory.h"
#include "io/git/git_revision_state.h"
#include "io/git/git_sparse.h"

struct git_revision *git_revision_open(struct fs *disk, struct diag *diag, struct str folder,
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
	git_tree_read_ahead(&revision->tree, folder);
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

bool git_revision_check(struct git_revision *revision, struct diag *diag)
{
	struct git_tree *tree = &revision->tree;

	return git_tree_check(tree, diag) &&
	       (!tree->left_out || git_tree_check(tree->left_out, diag));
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
