/*
 * The patterns of `directory.include` and `exclude`: `*` and `?`, which both match a slash,
 * `[abc]`,
 * `[a-z]`, `[!abc]`, `{one,two}` and `\`. They are those of Go's gobwas/glob.
 */
#ifndef KUSTC_TOOLS_ARGOCD_FILE_PATTERN_H
#define KUSTC_TOOLS_ARGOCD_FILE_PATTERN_H

#include "base/text/regexp.h"

/* The result lives in `arena`, and is for whole paths. NULL if the pattern is malformed. */
const struct regexp *file_pattern_compile(struct arena *arena, struct located pattern);

#endif
