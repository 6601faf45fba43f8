#include "io/git/git_repository.h"

#include <stdlib.h>

#include "base/core/memory.h"
#include "base/core/path.h"

/* Git sets these for its hooks. They are removed, or git would use the hook's repository. */
static const char *const repository_variables[] = {
	"GIT_DIR",	  "GIT_WORK_TREE",	  "GIT_INDEX_FILE",
	"GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES",
	"GIT_PREFIX",	  "GIT_SHALLOW_FILE",	  "GIT_QUARANTINE_PATH",
};

struct subprocess git_command(struct arena *arena, struct scratch *scratch, struct str folder,
			      struct str name)
{
	struct subprocess git = {.dir = folder, .scratch = scratch, .name = name};

	SUBPROCESS_ARGS(arena, &git, "git");
	for (size_t i = 0; i < COUNT_OF(repository_variables); i++)
		ARRAY_PUSH(arena, &git.env, str_from(repository_variables[i]));
	return git;
}

struct subprocess git_repository_command(struct arena *arena,
					 const struct git_repository *repository)
{
	struct subprocess git =
		git_command(arena, repository->scratch, repository->top, STR("git"));

	if (!repository->git_dir.len)
		return git;

	/* The other variables stay: a hook that receives a push finds the new objects by them. */
	ARRAY_CLEAR(&git.env);
	ARRAY_PUSH(arena, &git.env, STR("GIT_INDEX_FILE"));
	ARRAY_PUSH(arena, &git.env, str_concat(arena, STR("GIT_DIR="), repository->git_dir));
	ARRAY_PUSH(arena, &git.env, str_concat(arena, STR("GIT_WORK_TREE="), repository->top));
	return git;
}

bool git_repository_run(const struct git_repository *repository, struct diag *diag, struct str *out,
			const char *const *args)
{
	struct subprocess git = git_repository_command(diag->arena, repository);
	struct subprocess_result result;

	subprocess_add_args(diag->arena, &git, args);

	bool ok = subprocess_run(diag->arena, diag, &git, &result);

	str_strip_suffix(&result.out, STR("\n"));
	*out = ok ? result.out : STR("");
	return ok;
}

struct str git_repository_ask(const struct git_repository *repository, struct arena *arena,
			      const char *const *args)
{
	struct str out;

	git_repository_run(repository, &(struct diag){.arena = arena}, &out, args);
	return out;
}

static struct str find_dot_git(struct fs *disk, struct arena *arena, struct str folder)
{
	for (;; folder = path_dir(arena, folder)) {
		struct fs_query query = {path_join(arena, folder, STR(".git")), folder};

		if (fs_find(disk, arena, query).kind != FS_MISSING)
			return folder;
		if (str_is(folder, "/"))
			return STR("");
	}
}

/* Asks from our own folder and with our own variables, since those may hold relative paths. */
static bool find_named(struct git_repository *named, struct fs *disk, struct arena *arena)
{
	struct subprocess git = {.scratch = named->scratch};
	struct subprocess_result result;

	SUBPROCESS_ARGS(arena, &git, "git", "rev-parse", "--show-toplevel", "--absolute-git-dir");
	if (!subprocess_run(arena, &(struct diag){.arena = arena}, &git, &result))
		return false;
	str_strip_suffix(&result.out, STR("\n"));
	if (!str_cut(result.out, '\n', &named->top, &named->git_dir) ||
	    !path_is_absolute(named->top))
		return false;
	named->top = fs_find(disk, arena, (struct fs_query){named->top}).path;
	return true;
}

/*
 * A hook inherits GIT_DIR alone, with which git takes any working directory for the top. So a
 * `.git` wins over that, and also over a GIT_WORK_TREE that it lies below.
 */
struct git_repository git_repository_find(struct fs *disk, struct arena *arena, struct str folder)
{
	struct git_repository nearest = {fs_scratch(disk), find_dot_git(disk, arena, folder)};
	struct git_repository named = {nearest.scratch};
	bool is_named = getenv("GIT_WORK_TREE") || (getenv("GIT_DIR") && !nearest.top.len);

	return is_named && find_named(&named, disk, arena) && path_is_within(folder, named.top) &&
			       named.top.len >= nearest.top.len
		       ? named
		       : nearest;
}

bool git_repository_open(struct git_repository *repository, struct fs *disk, struct diag *diag,
			 struct str folder)
{
	struct str top;

	*repository = git_repository_find(disk, diag->arena, folder);
	if (repository->git_dir.len)
		return true;

	/* Git has the last word, and says why it refuses a repository. */
	repository->top = str_or(repository->top, folder);
	if (!GIT_RUN(repository, diag, &top, "rev-parse", "--show-toplevel"))
		return false;
	repository->top = fs_find(disk, diag->arena, (struct fs_query){top, folder}).path;
	return (path_is_absolute(repository->top) && path_is_within(folder, repository->top)) ||
	       error_at(diag, NO_POS, "%.*s is not in a git work tree", STR_ARG(folder));
}

struct str git_find_top(struct fs *disk, struct arena *arena, struct str folder)
{
	return git_repository_find(disk, arena, folder).top;
}

struct str git_empty_tree(const struct git_repository *repository, struct arena *arena)
{
	return GIT_ASK(repository, arena, "hash-object", "-t", "tree", "--stdin");
}

struct str_list git_remote_urls(struct fs *disk, struct arena *arena, struct str top)
{
	struct git_repository repository = git_repository_find(disk, arena, top);
	struct str rest = GIT_ASK(&repository, arena, "config", "--null", "--get-regexp",
				  "^remote\\..*\\.url$");
	struct str_list urls = {0};
	struct str entry, key, url;

	while (str_cut(rest, '\0', &entry, &rest))
		if (str_cut(entry, '\n', &key, &url))
			ARRAY_PUSH(arena, &urls, url);
	return urls;
}
