/* The files and folders of a commit, read from git when first asked for. Any thread may ask. */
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
	struct subprocess_stream
		*objects; /* of the repository that holds it; a submodule gets its own */

	/* A folder's, fixed once git_tree_expand has succeeded. */
	bool is_expanded;
	ARRAY_OF(struct git_entry) children;
};

struct git_tree {
	struct git_entry top;
	struct str id; /* of what the ref named, in hexadecimal */
	struct scratch *scratch;

	pthread_mutex_t lock;
	struct arena arena;
	struct map entries; /* by path */
	ARRAY_OF(struct subprocess_stream *) streams;
	struct str lost; /* the least path whose object could not be read, or "" */
};

/* `top` is the top of a work tree. Close the tree even if this fails; it must not move. */
bool git_tree_open(struct git_tree *tree, struct diag *diag, struct scratch *scratch,
		   struct str top, struct str ref);
void git_tree_close(struct git_tree *tree);

/* Expands all below `path` but submodules, in one exchange with git for each depth. */
void git_tree_read_ahead(struct git_tree *tree, struct str path);

/* Writes what `folder` holds into the empty `destination`. */
bool git_tree_export(struct git_tree *tree, struct diag *diag, struct git_entry *folder,
		     struct str destination);

/* The rest return 0 or an errno value. `path` is clean and within the top; no link is followed. */
int git_tree_find(struct git_tree *tree, struct str path, struct git_entry **entry);
int git_tree_expand(struct git_tree *tree, struct git_entry *folder);

/* A file's content or a link's target, followed by a NUL. */
int git_tree_read(struct git_tree *tree, struct arena *arena, const struct git_entry *entry,
		  struct str *content);

#endif
