/*
 * A git revision as a back end of io/fs/fs.h. Its files appear where the work tree has them, and
 * paths outside the work tree go to the disk. Nothing is checked out: objects are read on demand.
 */
#ifndef KUSTC_IO_GIT_GIT_REVISION_H
#define KUSTC_IO_GIT_GIT_REVISION_H

#include "io/git/git_submodules.h"

/* Any thread may use a revision. */
struct git_revision;

/*
 * Resolves `ref` in the repository whose work tree holds the real path `folder`. NULL after an
 * error. The caller closes the result before `disk`.
 */
struct git_revision *git_revision_open(struct fs *disk, struct diag *diag, struct str folder,
				       struct str ref);

/*
 * The same, but only what git_revision_list_changes gives can differ from the disk, and `changed`
 * is set to that. So files that git ignores are the same on both sides, and few objects are read.
 */
struct git_revision *git_revision_open_by_index(struct fs *disk, struct diag *diag,
						struct str folder, struct str ref,
						struct str_list *changed);
void git_revision_close(struct git_revision *revision);

/* These last as long as the revision. */
struct fs *git_revision_fs(const struct git_revision *revision);
struct str git_revision_top(const struct git_revision *revision); /* the work tree's real path */
struct str git_revision_id(const struct git_revision *revision); /* in hexadecimal */

/* One of these that `is_unknown` is listed as an empty folder, so the caller must report it. */
const struct submodule_changes *git_revision_submodules(const struct git_revision *revision);

/*
 * Whether the revision and the disk agree at the real `path`: the same bytes, link target or names
 * in a folder, or both have nothing. Line endings that git converts do not count. False if that
 * cannot be known, as outside the work tree.
 */
bool git_revision_matches_disk(struct git_revision *revision, struct str path);

/*
 * The real paths of the files that differ from the revision, in byte order, without those that git
 * ignores. Git's index says which to look at. A submodule is named only if its files cannot be. The
 * result lives in the arena of `diag`.
 */
bool git_revision_list_changes(struct git_revision *revision, struct diag *diag,
			       struct str_list *paths);

/* Reports an object that git could not supply. The revision's fs gives only EIO for that. */
bool git_revision_check(struct git_revision *revision, struct diag *diag);

/*
 * Returns a temporary folder with all of the revision's files, for plugins to run in, or "" after
 * an error. It is written on the first call and lasts until the disk is closed.
 */
struct str git_revision_copy(struct git_revision *revision, struct diag *diag);

#endif
