#include "io/git/git_submodules.h"

#include <unistd.h>

#include "base/core/path.h"

#define SUBMODULE_MODE "160000"

static bool has_entry(struct arena *scratch, struct str folder, const char *name)
{
	return access(path_join(scratch, folder, str_from(name)).ptr, F_OK) == 0;
}

const struct submodule_change *git_submodule_change_at(const struct submodule_changes *changes,
						       struct str path)
{
	ARRAY_EACH(change, changes)
		if (str_eq(change->path, path))
			return change;
	return NULL;
}

bool git_submodule_is_checked_out(struct arena *scratch, struct str path)
{
	return has_entry(scratch, path, ".git");
}

static bool has_commit(struct arena *arena, const struct git_repository *repository, struct str id)
{
	return str_is(GIT_ASK(repository, arena, "cat-file", "-t", str_copy(arena, id).ptr),
		      "commit");
}

static bool try_checkout(struct git_repository *found, struct arena *arena, struct str path,
			 struct str id)
{
	found->top = path;
	found->git_dir = STR("");
	return git_submodule_is_checked_out(arena, path) && has_commit(arena, found, id);
}

/* A submodule's name may have slashes, and its repository may have `modules` of its own. */
static bool try_kept(struct git_repository *found, struct arena *arena, struct str folder,
		     struct str id)
{
	struct fs_entries entries = {0};

	if (has_entry(arena, folder, "HEAD") && has_entry(arena, folder, "objects")) {
		found->git_dir = folder;
		if (has_commit(arena, found, id))
			return true;
		folder = path_join(arena, folder, STR("modules"));
	}
	fs_disk_backend.list(NULL, arena, folder.ptr, &entries);
	ARRAY_EACH(entry, &entries)
		if (entry->kind == FS_FOLDER &&
		    try_kept(found, arena, path_join(arena, folder, entry->name), id))
			return true;
	return false;
}

bool git_submodule_find(struct git_repository *found, struct arena *arena,
			const struct git_repository *outer, const struct submodule_change *wanted,
			const struct submodule_changes *others)
{
	*found = *outer;
	if (try_checkout(found, arena, wanted->path, wanted->earlier))
		return true;
	ARRAY_EACH(other, others)
		if (!other->earlier.len && try_checkout(found, arena, other->path, wanted->earlier))
			return true;

	/* A linked work tree keeps submodules of its own, beside those of the main one. */
	struct str_list git_dirs = str_split(
		arena, GIT_ASK(outer, arena, "rev-parse", "--git-dir", "--git-common-dir"),
		STR("\n"));

	/* Its own work tree is gone, and git must have one. */
	found->top = outer->top;
	ARRAY_EACH(git_dir, &git_dirs)
		if (git_dir->len &&
		    try_kept(found, arena,
			     path_join(arena, path_from(arena, outer->top, *git_dir),
				       STR("modules")),
			     wanted->earlier))
			return true;
	return false;
}

/* Each change is ":OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS", a NUL, the path and a NUL. */
static bool add_changes(struct submodule_changes *changes, struct diag *diag,
			const struct git_repository *repository, struct str commit)
{
	struct arena *arena = diag->arena;
	struct str rest, header, name;

	if (!GIT_RUN(repository, diag, &rest, "diff-index", "--cached", "-z",
		     "--ignore-submodules=none", str_copy(arena, commit).ptr, "--"))
		return false;
	while (str_cut(rest, '\0', &header, &rest) && str_cut(rest, '\0', &name, &rest)) {
		if (!str_contains(header, STR(SUBMODULE_MODE " ")))
			continue;

		struct str_list fields = str_split(arena, header, STR(" "));
		bool was_there = str_is(fields.items[0], ":" SUBMODULE_MODE);
		bool is_there = str_is(fields.items[1], SUBMODULE_MODE);

		if (fields.count > 2 && (was_there || is_there))
			ARRAY_PUSH(arena, changes,
				   (struct submodule_change){
					   path_join(arena, repository->top, name),
					   was_there ? fields.items[2] : STR(""), !is_there});
	}
	return true;
}

bool git_submodules_compare(struct submodule_changes *changes, struct diag *diag,
			    const struct git_repository *repository, struct str commit)
{
	struct arena *arena = diag->arena;
	struct submodule_changes own = {0};

	if (!add_changes(&own, diag, repository, commit))
		return false;
	ARRAY_EACH(change, &own) {
		struct git_repository found = {0};

		change->is_unknown = (!change->is_removed &&
				      !git_submodule_is_checked_out(arena, change->path)) ||
				     (change->earlier.len &&
				      !git_submodule_find(&found, arena, repository, change, &own));
		ARRAY_PUSH(arena, changes, *change);
		if (!change->is_unknown && str_eq(found.top, change->path) &&
		    !git_submodules_compare(changes, diag, &found, change->earlier))
			return false;
	}
	return true;
}

#define OR_EXCLUDE "; if no root uses it, --exclude leaves it out"

bool git_submodule_refuse(struct diag *diag, struct str top, const struct submodule_change *change)
{
	struct str name = change->path;

	path_relative(diag->arena, top, change->path, &name);
	if (!change->is_removed && !git_submodule_is_checked_out(diag->arena, change->path)) {
		error_at(diag, NO_POS, "the submodule `%.*s` has changed, but is not checked out",
			 STR_ARG(name));
		return error_hint(diag, "run `git submodule update --init --recursive`" OR_EXCLUDE);
	}
	error_at(diag, NO_POS, "git does not have the submodule `%.*s` as it was, at %.*s",
		 STR_ARG(name), STR_ARG(change->earlier));
	if (change->is_removed)
		return error_hint(
			diag,
			"run `git submodule update --init` once at the earlier revision" OR_EXCLUDE);
	return error_hint(diag, "run `git fetch --depth=1 origin %.*s` in it" OR_EXCLUDE,
			  STR_ARG(change->earlier));
}

static bool lists_path(struct str gitmodules, struct str name)
{
	struct str line, key, value;

	while (gitmodules.len) {
		str_cut(gitmodules, '\n', &line, &gitmodules);
		if (str_cut(line, '=', &key, &value) && str_is(str_trim(key), "path") &&
		    str_eq(str_trim(value), name))
			return true;
	}
	return false;
}

bool git_submodule_is_absent(struct fs *fs, struct arena *scratch, struct str folder)
{
	struct fs_entries entries;
	struct str text, name;

	if (!path_is_absolute(folder) || fs_list(fs, scratch, folder, &entries) != 0 ||
	    entries.count)
		return false;
	for (struct str top = folder; top.len > 1;) {
		top = path_parent(top);
		if (fs_read(fs, scratch, path_join(scratch, top, STR(".gitmodules")), &text) == 0)
			return path_relative(scratch, top, folder, &name) && lists_path(text, name);
	}
	return false;
}
