#include "tools/gitops/repository.h"

#include "base/core/path.h"
#include "io/git/git_repository.h"
#include "tools/gitops/repository_url.h"

struct str repository_show(struct arena *arena, const struct repository *repository,
			   struct str path)
{
	struct str relative;

	if (path_is_absolute(repository->asked.given) ||
	    !path_relative(arena, fs_working_dir(repository->asked.fs), path, &relative))
		return path;

	/* The "./" keeps a folder called github.com/a/b from being taken for a URL. */
	return str_concat(arena, STR("./"), relative);
}

struct str repository_name(struct arena *arena, const struct repository *repository,
			   struct str path)
{
	path_relative(arena, repository->top, path, &path);
	return path;
}

bool repository_has_path(struct arena *scratch, const struct repository *repository, struct str top,
			 struct str path)
{
	struct fs_query query = {path_join(scratch, top, path), top};

	return query.path.len > top.len && path_is_within(query.path, top) &&
	       fs_find(repository->asked.fs, scratch, query).kind == FS_FOLDER;
}

static size_t count_fitting_paths(const struct repository *repository, struct str top)
{
	struct arena scratch = {0};
	size_t count = 0;

	ARRAY_EACH(file, &repository->files)
		ARRAY_EACH(declared, &file->paths)
			count += repository_has_path(&scratch, repository, top, declared->path);
	arena_release(&scratch);
	return count;
}

/* Tries each folder from the one that was asked for up to `outermost`. */
static struct str find_best_top(struct arena *arena, const struct repository *repository,
				struct str outermost, struct str preferred)
{
	struct str folder = repository->asked.real, best = preferred;

	if (str_eq(folder, outermost))
		return folder;

	size_t most = count_fitting_paths(repository, preferred);

	for (;; folder = path_dir(arena, folder)) {
		size_t count = count_fitting_paths(repository, folder);

		if (count > most) {
			most = count;
			best = folder;
		}
		if (str_eq(folder, outermost))
			return best;
	}
}

bool repository_search(struct repository *repository, const struct root_selectors *selectors,
		       struct pool *pool, struct diag *diag)
{
	struct file_search search = {repository->top, &repository->asked, selectors, pool};

	return declaring_files_find(&repository->files, search, diag);
}

bool repository_open(struct repository *repository, const struct root_tree *asked,
		     const struct root_selectors *selectors, struct pool *pool, struct diag *diag)
{
	struct arena *arena = diag->arena;
	struct str git_top = git_find_top(asked->fs, arena, asked->existing);
	struct str outermost = str_or(git_top, fs_working_dir(asked->fs));
	struct str_list urls = {0};

	*repository = (struct repository){.asked = *asked, .top = asked->real};
	if (!repository_search(repository, selectors, pool, diag))
		return false;
	if (outermost.len && path_is_within(asked->real, outermost))
		repository->top =
			find_best_top(arena, repository, outermost, str_or(git_top, asked->real));
	if (!str_eq(repository->top, asked->real) &&
	    !repository_search(repository, selectors, pool, diag))
		return false;
	if (git_top.len && repository->files.count)
		urls = git_remote_urls(asked->fs, arena, git_top);
	ARRAY_EACH(url, &urls)
		ARRAY_PUSH(arena, &repository->remotes, repository_key(arena, *url));
	return true;
}
