/*
 * Makes a sparse checkout read like a whole one. A comparison must see what a change does outside
 * the checkout too, and a root within it may have its base outside.
 */
#ifndef KUSTC_IO_GIT_GIT_SPARSE_H
#define KUSTC_IO_GIT_GIT_SPARSE_H

#include "base/diag/diag.h"
#include "io/fs/fs.h"

struct git_tree;

/*
 * If `folder`, which is as the user wrote it and need not exist, lies in a sparse checkout, then
 * from now on `disk` reads the files that are left out from git's index. No other thread may be
 * using `disk`.
 */
bool git_sparse_complete(struct fs *disk, struct diag *diag, struct str folder);

/* The files that `disk` reads from the index, or NULL. */
struct git_tree *git_sparse_files(struct fs *disk);

/* Whether any of those lies in or below the real `folder`. */
bool git_sparse_lacks_any(struct fs *disk, struct str folder);

#endif
