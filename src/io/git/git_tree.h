/* The files and folders of a commit, read from git on first use. Any thread may use a tree. */
#ifndef KUSTC_IO_GIT_GIT_TREE_H
#define KUSTC_IO_GIT_GIT_TREE_H

#include <pthread.h>

#include "base/core/map.h"
#include "io/fs/fs.h"
#include "io/git/git_objects.h"

struct git_entry {
	struct str path; /* where the work tree would have it */
	struct str id; /* binary */
	enum fs_kind kind;
	bool is_executable, is_submodule;
	struct subprocess_stream *objects; /* reads its repository; a submodule has its own */

	/* These are for a folder, and do not change once git_tree_expand has succeeded. */
	bool is_expanded;
	ARRAY_OF(struct git_entry) children;
};

struct git_tree {
	struct git_entry top;
	struct str id; /* of what the ref named, in hexadecimal */
	struct git_repository repository;

	pthread_mutex_t lock;
	struct arena arena;
	struct map entries; /* by path */
	ARRAY_OF(struct subprocess_stream *) streams;
	struct str unreadable; /* the first path, in byte order, whose object was missing, or "" */
};

/* Close the tree even if this fails; it must not move. */
bool git_tree_open(struct git_tree *tree, struct diag *diag,
		   const struct git_repository *repository, struct str ref);
void git_tree_close(struct git_tree *tree);

/* Expands every folder below `path` except submodules, in one exchange with git for each depth. */
void git_tree_read_ahead(struct git_tree *tree, struct str path);

/* Writes what `folder` holds into the empty `destination`. */
bool git_tree_export(struct git_tree *tree, struct diag *diag, struct git_entry *folder,
		     struct str destination);

/* The rest return 0 or an errno value. `path` is clean and within `top`; no link is followed. */
int git_tree_find(struct git_tree *tree, struct str path, struct git_entry **entry);
int git_tree_expand(struct git_tree *tree, struct git_entry *folder);

/* Reads a file's content or a link's target. The result is followed by a NUL. */
int git_tree_read(struct git_tree *tree, struct arena *arena, const struct git_entry *entry,
		  struct str *content);

#endif
