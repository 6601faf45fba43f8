/* The revision that a change is compared with when the user names none. */
#ifndef KUSTC_IO_GIT_GIT_BASE_H
#define KUSTC_IO_GIT_GIT_BASE_H

#include "base/diag/diag.h"
#include "io/fs/fs.h"

struct git_base {
	struct str commit; /* an id for git_revision_open; the empty tree's before any commit */
	struct str description; /* such as "the merge base with origin/main" */
};

/*
 * The merge base of HEAD with the default branch, or the first parent of a merge commit that CI has
 * made for a pull request. `folder` is a real path in the work tree. Nothing is fetched: if the
 * clone lacks the base, the error says how to get it. The result lives in the arena of `diag`.
 */
bool git_default_base(struct fs *disk, struct diag *diag, struct str folder, struct git_base *base);

#endif
