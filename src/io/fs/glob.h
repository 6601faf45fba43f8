/*
 * File name patterns as Go's path/filepath has them: `*`, `?`, `[a-z]`, `[^a-z]` and `\`. fnmatch
 * will not do, because it accepts malformed patterns that kustomize refuses, reads `[!a]` and
 * `[[:alpha:]]` differently, and depends on the locale for names that are not ASCII.
 */
#ifndef KUSTC_IO_FS_GLOB_H
#define KUSTC_IO_FS_GLOB_H

#include "base/diag/diag.h"
#include "io/fs/fs.h"

/* Whether `pattern` stands for anything but itself. */
bool glob_has_wildcard(struct str pattern);

/* Fails if the pattern is malformed. */
bool glob_check(struct diag *diag, struct str pattern);

/* Neither `*` nor `?` matches a slash. A malformed pattern matches nothing. */
bool glob_matches(struct str pattern, struct str path);

/*
 * The length of the shortest or longest prefix of `text` that matches and is not empty, or else 0.
 * Here a slash is a character like any other.
 */
size_t glob_match_prefix(struct str pattern, struct str text, bool longest);

/*
 * Appends the existing paths that match, in byte order and in the arena of `diag`. A name that
 * starts with a dot is left out unless the last part of the pattern starts with one too.
 */
bool glob_expand(struct fs *fs, struct diag *diag, struct str pattern, struct str_list *paths);

/* Looks up a path relative to the working directory, applying ".." as the kernel does. */
struct fs_found find_from_working_dir(struct fs *fs, struct arena *arena, struct str path);

#endif
