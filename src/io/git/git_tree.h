/*
 * The files and folders of a commit, or some of those of the index, read from git on first use. Any
 * thread may use a tree.
 */
#ifndef KUSTC_IO_GIT_GIT_TREE_H
#define KUSTC_IO_GIT_GIT_TREE_H

#include <pthread.h>

#include "io/git/git_store.h"
#include "io/git/git_submodules.h"

struct git_entry {
	struct str path; /* where the work tree would have it */
	struct str id; /* binary */
	enum fs_kind kind;
	bool is_executable, is_submodule;
	struct git_store *store; /* of the repository that lists it */

	/* These are for a folder, and do not change once git_tree_expand has succeeded. */
	bool is_expanded, is_unreadable;
	ARRAY_OF(struct git_entry *) children;
};

struct git_tree {
	struct git_entry top;
	struct str id; /* of what the ref named, in hexadecimal */
	struct submodule_changes submodules; /* between the commit and the index */
	struct git_tree *left_out; /* what a sparse checkout lacks, or NULL; see git_sparse.h */

	/* If set: the paths that differ from the disk, and their folders. The disk stands for the
	 * rest. */
	const struct map *differing;

	pthread_mutex_t lock;
	struct arena arena;
	struct map entries; /* by path */
	ARRAY_OF(struct git_store *) stores;
	const struct git_entry *unreadable; /* the first, in byte order, whose object was missing */
};

/* Close the tree even if these fail; it must not move. `left_out` may be NULL. */
bool git_tree_open(struct git_tree *tree, struct diag *diag,
		   const struct git_repository *repository, struct str ref,
		   struct git_tree *left_out);
bool git_tree_open_empty(struct git_tree *tree, struct diag *diag,
			 const struct git_repository *repository);
void git_tree_close(struct git_tree *tree);

/* Adds an entry of the index to a tree that began empty. A submodule stays an empty folder. */
void git_tree_add(struct git_tree *tree, struct str name, struct str mode, struct str hex_id);

/* Expands every folder below `path` except submodules, in one exchange with git for each depth. */
void git_tree_read_ahead(struct git_tree *tree, struct str path);

/* Whether `path` is a submodule that is known to be unreadable. It is listed as empty. */
bool git_tree_lacks_submodule(const struct git_tree *tree, struct str path);

/* These two return 0 or an errno value. `path` is clean and within `top`; no link is followed. */
int git_tree_find(struct git_tree *tree, struct str path, struct git_entry **entry);
int git_tree_expand(struct git_tree *tree, struct git_entry *folder);

/* Reads a file or a link from git. The result is followed by a NUL. Returns 0 or an errno value. */
int git_tree_read_blob(struct git_tree *tree, struct arena *arena, const struct git_entry *entry,
		       struct str *content);

/* git_tree_files.c: a tree's files as a checkout would write them. */

/* Whether the tree has a say about `path`, which it has not outside the work tree or `differing`.
 */
bool git_tree_covers(const struct git_tree *tree, struct str path);

/* Its state is a tree. It passes the paths that the tree does not cover to the disk. */
extern const struct fs_backend git_tree_backend;

/* As git_tree_read_blob, but with a checkout's line endings, and from the disk where it can. */
int git_tree_read(struct git_tree *tree, struct arena *arena, const struct git_entry *entry,
		  struct str *content);

/* Whether the work tree has this file or link, or one that git would commit as the same. */
bool git_tree_matches_work_tree(struct git_tree *tree, struct arena *scratch,
				const struct git_entry *entry);

/* git_export.c: writes what `folder` holds into the empty `destination`. */
bool git_tree_export(struct git_tree *tree, struct diag *diag, struct git_entry *folder,
		     struct str destination);

#endif
