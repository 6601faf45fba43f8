/* The repository that a folder belongs to, and the files in it that declare deployments. */
#ifndef KUSTC_TOOLS_GITOPS_REPOSITORY_H
#define KUSTC_TOOLS_GITOPS_REPOSITORY_H

#include "tools/gitops/declaring_files.h"

struct repository {
	struct root_tree asked; /* the folder that the user named */
	struct str top; /* the real folder that the paths of deployments start from */
	struct str_list remotes; /* see repository_key */
	struct declaring_files files;
};

/*
 * The top is that of the git work tree, unless the paths that `asked` declares fit another folder
 * better, as they do for an example within a repository. The arena of `diag` owns the result.
 */
bool repository_open(struct repository *repository, const struct root_tree *asked,
		     const struct root_selectors *selectors, struct pool *pool, struct diag *diag);

/* Sets `files` anew, such as after the fs of `asked` has been replaced with a git revision. */
bool repository_search(struct repository *repository, const struct root_selectors *selectors,
		       struct pool *pool, struct diag *diag);

/* A real path as messages name it, and as a `struct root` needs it. */
struct str repository_show(struct arena *arena, const struct repository *repository,
			   struct str path);

/* A real path within the top, relative to it. */
struct str repository_name(struct arena *arena, const struct repository *repository,
			   struct str path);

/* Whether a deployment's `path`, other than the top itself, is a folder below the real `top`. */
bool repository_has_path(struct arena *scratch, const struct repository *repository, struct str top,
			 struct str path);

#endif
