/* Go's regular expressions (RE2 syntax) rewritten for PCRE2. */
#ifndef KUSTC_BASE_TEXT_REGEXP_SYNTAX_H
#define KUSTC_BASE_TEXT_REGEXP_SYNTAX_H

#include "base/core/buf.h"

enum { REGEXP_MOST_NESTING = 1000 };

/*
 * Appends to `out` a pattern that matches the same texts as `pattern`, which is valid UTF-8, and
 * captures nothing. Returns NULL, or what Go would object to. Names of Unicode classes are left
 * for PCRE2 to check.
 */
const char *regexp_translate(struct str pattern, struct buf *out);

#endif
