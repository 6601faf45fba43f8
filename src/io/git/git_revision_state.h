/* What a revision holds. Private to this folder. */
#ifndef KUSTC_IO_GIT_GIT_REVISION_STATE_H
#define KUSTC_IO_GIT_GIT_REVISION_STATE_H

#include "io/git/git_revision.h"
#include "io/git/git_tree.h"

struct git_revision {
	struct git_tree tree;
	struct fs *fs;

	pthread_mutex_t copy_lock;
	struct arena copy_arena;
	struct str copy;
};

#endif
