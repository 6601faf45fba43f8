#include "io/git/git_revision.h"

#include <errno.h>
#include <stdlib.h>

#include "base/core/memory.h"
#include "base/core/path.h"
#include "io/git/git_tree.h"

struct git_revision {
	struct git_tree tree;
	struct fs *fs;

	pthread_mutex_t copy_lock;
	struct arena copy_arena;
	struct str copy;
};

static bool is_in_work_tree(const struct git_tree *tree, const char *path)
{
	return path_is_within(str_from(path), tree->top.path);
}

static int revision_kind(void *tree, const char *path, enum fs_kind *kind)
{
	struct git_entry *entry;

	if (!is_in_work_tree(tree, path))
		return fs_disk_backend.kind(NULL, path, kind);

	int error = git_tree_find(tree, str_from(path), &entry);

	if (!error)
		*kind = entry->kind;
	return error;
}

/* Reads `entry` from the disk if it is the same there, which is faster and needs no lock. */
static bool read_if_unchanged(struct arena *arena, const struct git_entry *entry,
			      struct str *content)
{
	struct str found;
	int error = entry->kind == FS_LINK
			    ? fs_disk_backend.read_link(NULL, arena, entry->path.ptr, &found)
			    : fs_disk_backend.read(NULL, arena, entry->path.ptr, &found);

	if (error || !git_blob_is(arena, entry->id, found))
		return false;
	*content = found;
	return true;
}

/* `wanted` is FS_FILE or FS_LINK. Another kind fails with the errno that the disk would give. */
static int read_entry(struct git_tree *tree, struct arena *arena, const char *path,
		      enum fs_kind wanted, struct str *content)
{
	struct git_entry *entry;
	int error = git_tree_find(tree, str_from(path), &entry);

	if (error)
		return error;
	if (entry->kind != wanted && wanted == FS_LINK)
		return EINVAL;
	if (entry->kind != wanted)
		return entry->kind == FS_FOLDER ? EISDIR : ELOOP;
	if (read_if_unchanged(arena, entry, content))
		return 0;
	return git_tree_read(tree, arena, entry, content);
}

static int revision_read(void *tree, struct arena *arena, const char *path, struct str *text)
{
	return is_in_work_tree(tree, path) ? read_entry(tree, arena, path, FS_FILE, text)
					   : fs_disk_backend.read(NULL, arena, path, text);
}

static int revision_read_link(void *tree, struct arena *arena, const char *path, struct str *target)
{
	return is_in_work_tree(tree, path) ? read_entry(tree, arena, path, FS_LINK, target)
					   : fs_disk_backend.read_link(NULL, arena, path, target);
}

static int revision_list(void *tree, struct arena *arena, const char *path,
			 struct fs_entries *entries)
{
	struct git_entry *folder;

	if (!is_in_work_tree(tree, path))
		return fs_disk_backend.list(NULL, arena, path, entries);

	int error = git_tree_find(tree, str_from(path), &folder);

	if (!error)
		error = git_tree_expand(tree, folder);
	if (error)
		return error;
	ARRAY_EACH(child, &folder->children)
		ARRAY_PUSH(arena, entries,
			   (struct fs_entry){str_copy(arena, path_base(child->path)), child->kind});
	return 0;
}

static const struct fs_backend revision_backend = {
	.kind = revision_kind,
	.read = revision_read,
	.read_link = revision_read_link,
	.list = revision_list,
};

struct git_revision *git_revision_open(struct fs *disk, struct diag *diag, struct str folder,
				       struct str ref)
{
	struct git_repository repository;

	if (!git_repository_open(&repository, disk, diag, folder))
		return NULL;

	struct git_revision *revision = must_malloc(sizeof(*revision));

	*revision = (struct git_revision){.copy_lock = PTHREAD_MUTEX_INITIALIZER};
	revision->fs = fs_open_backend(disk, &revision_backend, &revision->tree);
	if (!git_tree_open(&revision->tree, diag, &repository, ref)) {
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

static bool has_same_entries(struct fs *fs, struct arena *arena, struct str folder)
{
	struct fs_entries committed, on_disk;
	size_t matched = 0;

	if (fs_list(fs, arena, folder, &committed) || fs_list(fs_disk(fs), arena, folder, &on_disk))
		return false;
	ARRAY_EACH(entry, &on_disk) {
		if (str_is(entry->name, ".git"))
			continue;
		if (matched == committed.count || committed.items[matched].kind != entry->kind ||
		    !str_eq(committed.items[matched].name, entry->name))
			return false;
		matched++;
	}
	return matched == committed.count;
}

static bool matches_disk(struct git_revision *revision, struct arena *arena, struct str path)
{
	struct git_entry *entry;
	struct str content;
	enum fs_kind kind;
	int error = git_tree_find(&revision->tree, path, &entry);

	if (error)
		return error == ENOENT &&
		       fs_disk_backend.kind(NULL, str_copy(arena, path).ptr, &kind) == ENOENT;
	return entry->kind == FS_FOLDER ? has_same_entries(revision->fs, arena, path)
					: read_if_unchanged(arena, entry, &content);
}

bool git_revision_matches_disk(struct git_revision *revision, struct str path)
{
	struct arena arena = {0};
	bool matches = path_is_within(path, git_revision_top(revision)) &&
		       matches_disk(revision, &arena, path);

	arena_release(&arena);
	return matches;
}

static bool add_listed_changes(struct git_revision *revision, struct diag *diag,
			       const char *const *args, struct str_list *paths)
{
	struct str top = git_revision_top(revision), names, name;

	if (!git_repository_run(&revision->tree.repository, diag, &names, args))
		return false;
	while (str_cut(names, '\0', &name, &names)) {
		struct str path = path_join(diag->arena, top, name);

		if (!git_revision_matches_disk(revision, path))
			ARRAY_PUSH(diag->arena, paths, path);
	}
	return true;
}

bool git_revision_list_changes(struct git_revision *revision, struct diag *diag,
			       struct str_list *paths)
{
	const char *id = str_copy(diag->arena, revision->tree.id).ptr;
	const char *const tracked[] = {"diff-index", "-z", "--name-only", id, "--", NULL};
	const char *const untracked[] = {"ls-files", "-z", "--others", "--exclude-standard", NULL};

	*paths = (struct str_list){0};

	bool ok = add_listed_changes(revision, diag, tracked, paths) &&
		  add_listed_changes(revision, diag, untracked, paths);

	str_list_sort(paths);
	return ok;
}

bool git_revision_check(struct git_revision *revision, struct diag *diag)
{
	pthread_mutex_lock(&revision->tree.lock);

	struct str unreadable = revision->tree.unreadable;

	pthread_mutex_unlock(&revision->tree.lock);
	if (!unreadable.len)
		return true;
	error_at(diag, NO_POS, "git does not have %s as it was in %.*s", unreadable.ptr,
		 STR_ARG(revision->tree.id));
	return error_hint(diag,
			  "a shallow submodule or a partial clone may have to fetch it first");
}

struct str git_revision_copy(struct git_revision *revision, struct diag *diag)
{
	struct git_tree *tree = &revision->tree;
	struct str folder;

	pthread_mutex_lock(&revision->copy_lock);
	if (!revision->copy.len && scratch_folder(tree->repository.scratch, &revision->copy_arena,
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
