/* The user's git repository on the disk, and running git in it. */
#ifndef KUSTC_IO_GIT_GIT_REPOSITORY_H
#define KUSTC_IO_GIT_GIT_REPOSITORY_H

#include "base/os/subprocess.h"
#include "io/fs/fs.h"

/* It borrows all that it points to. Set the first two members for one that has a `.git`. */
struct git_repository {
	struct scratch *scratch;
	struct str top; /* the real path of the work tree */
	struct str git_dir; /* absolute, if git would not find it from `top`; else "" */
};

/*
 * Finds the repository whose work tree holds the real `folder`: the one that GIT_DIR and
 * GIT_WORK_TREE name, or else the nearest. The result lives in the arena of `diag`.
 */
bool git_repository_open(struct git_repository *repository, struct fs *disk, struct diag *diag,
			 struct str folder);

/* Prepares to run git at the top of the work tree. The caller adds the arguments. */
struct subprocess git_repository_command(struct arena *arena,
					 const struct git_repository *repository);

/* Runs git there. `*out` is what it printed, less a final line feed, in the arena of `diag`. */
#define GIT_RUN(repository, diag, out, ...) \
	git_repository_run((repository), (diag), (out), (const char *const[]){__VA_ARGS__, NULL})
bool git_repository_run(const struct git_repository *repository, struct diag *diag, struct str *out,
			const char *const *args);

/* As GIT_RUN, for a question that git may have no answer to. That gives "". */
#define GIT_ASK(repository, arena, ...) \
	git_repository_ask((repository), (arena), (const char *const[]){__VA_ARGS__, NULL})
struct str git_repository_ask(const struct git_repository *repository, struct arena *arena,
			      const char *const *args);

/* The id of the tree with no files, which every repository has. */
struct str git_empty_tree(const struct git_repository *repository, struct arena *arena);

/*
 * As git_repository_open, but having no repository is no error: the top is then "". These run no
 * program unless GIT_DIR or GIT_WORK_TREE is set.
 */
struct git_repository git_repository_find(struct fs *disk, struct arena *arena, struct str folder);
struct str git_find_top(struct fs *disk, struct arena *arena, struct str folder);

/* The URLs of the remotes, which may hold credentials. Having no git is no error here. */
struct str_list git_remote_urls(struct fs *disk, struct arena *arena, struct str top);

/* Prepares to run git in a repository that is not the user's, so without GIT_DIR and the like. */
struct subprocess git_command(struct arena *arena, struct scratch *scratch, struct str folder,
			      struct str name);

#endif
