/* What differs between a revision and the work tree. */
#include "base/core/path.h"
#include "io/git/git_revision_state.h"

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

/* Asks the disk through its fs, which may complete a sparse checkout. No link is followed. */
static bool is_missing(struct fs *disk, struct arena *arena, struct str path)
{
	struct fs_found found = fs_find(disk, arena, (struct fs_query){path, path_parent(path)});

	return found.error == ENOENT && !found.crossed_link;
}

static bool matches_disk(struct git_revision *revision, struct arena *arena, struct str path)
{
	struct git_entry *entry;
	int error = git_tree_find(&revision->tree, path, &entry);

	if (error)
		return error == ENOENT && is_missing(fs_disk(revision->fs), arena, path);
	if (entry->kind != FS_FOLDER)
		return git_tree_matches_work_tree(&revision->tree, arena, entry);
	return !git_tree_lacks_submodule(&revision->tree, path) &&
	       has_same_entries(revision->fs, arena, path);
}

bool git_revision_matches_disk(struct git_revision *revision, struct str path)
{
	struct arena arena = {0};
	bool matches =
		path_is_within(path, git_revision_top(revision)) &&
		(!git_tree_covers(&revision->tree, path) || matches_disk(revision, &arena, path));

	arena_release(&arena);
	return matches;
}

struct listing {
	struct git_revision *revision;
	struct diag *diag;
	struct str_list *changed;
	struct map seen;
};

static bool add_candidate(struct listing *listing, struct str path);

/* `args` make git print names that each end in a NUL. */
static bool add_listed(struct listing *listing, const struct git_repository *repository,
		       const char *const *args)
{
	struct str names, name;

	if (!git_repository_run(repository, listing->diag, &names, args))
		return false;
	while (str_cut(names, '\0', &name, &names))
		if (!add_candidate(listing, path_join(listing->diag->arena, repository->top, name)))
			return false;
	return true;
}

/* Git names a submodule as a whole, so the files of both its versions are compared here. */
static bool add_candidate(struct listing *listing, struct str path)
{
	static const char *const all[] = {"ls-files",		"-z", "--cached", "--others",
					  "--exclude-standard", NULL};
	struct git_tree *tree = &listing->revision->tree;
	struct arena *arena = listing->diag->arena;
	struct git_repository inner = {fs_scratch(listing->revision->fs), path};
	struct git_entry *entry;

	if (!map_add_key(arena, &listing->seen, path))
		return true;
	if (git_tree_lacks_submodule(tree, path)) {
		ARRAY_PUSH(arena, listing->changed, path);
		return true;
	}

	bool was_folder = !git_tree_find(tree, path, &entry) && !git_tree_expand(tree, entry);

	for (size_t i = 0; was_folder && i < entry->children.count; i++)
		if (!add_candidate(listing, str_copy(arena, entry->children.items[i]->path)))
			return false;
	if (git_submodule_is_checked_out(arena, path))
		return add_listed(listing, &inner, all);
	if (!git_revision_matches_disk(listing->revision, path) &&
	    (!was_folder ||
	     fs_find(fs_disk(listing->revision->fs), arena, (struct fs_query){path}).kind ==
		     FS_FILE))
		ARRAY_PUSH(arena, listing->changed, path);
	return true;
}

bool git_revision_list_changes(struct git_revision *revision, struct diag *diag,
			       struct str_list *paths)
{
	const struct git_repository *repository = &revision->tree.top.store->repository;
	const char *id = str_copy(diag->arena, revision->tree.id).ptr;
	const char *const tracked[] = {
		"diff-index", "-z", "--name-only", "--ignore-submodules=none", id, "--", NULL};
	const char *const untracked[] = {"ls-files", "-z", "--others", "--exclude-standard", NULL};
	struct listing listing = {revision, diag, paths};

	*paths = (struct str_list){0};

	bool ok = add_listed(&listing, repository, tracked) &&
		  add_listed(&listing, repository, untracked);

	str_list_sort(paths);
	return ok;
}
