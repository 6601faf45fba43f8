/* Patterns in Go's syntax, run by PCRE2 under a match limit. Literal text bypasses PCRE2. */
#ifndef KUSTC_BASE_TEXT_REGEXP_H
#define KUSTC_BASE_TEXT_REGEXP_H

#include "base/diag/diag.h"

enum regexp_reach {
	REGEXP_ANYWHERE,
	REGEXP_WHOLE,
	REGEXP_LOCATED, /* anywhere, and for regexp_find alone */
};

struct regexp;

/*
 * The result lives in `arena`, borrows `pattern` and never changes, so threads may share it.
 * Returns NULL, with an error, if Go refuses the pattern.
 */
struct regexp *regexp_compile(struct arena *arena, struct diag *diag, struct located pattern,
			      enum regexp_reach reach);

/* Sets `*matched`. Returns false, with an error at the pattern, if the match limit is passed. */
bool regexp_match(const struct regexp *regexp, struct diag *diag, struct str text, bool *matched);

struct regexp_span {
	size_t start, end; /* `start` is STR_NOT_FOUND if nothing matches */
};

/*
 * Finds the first match that starts at the character at offset `from` or later. Returns false if
 * the match limit is passed or `text` is not UTF-8.
 */
bool regexp_find(const struct regexp *regexp, struct str text, size_t from,
		 struct regexp_span *span);

/* Returns false only if no text that starts with `prefix` matches. */
bool regexp_may_start_with(const struct regexp *regexp, struct str prefix);

/* Whether `pattern` may need a character before its match, as \b and \B do. */
bool regexp_looks_behind(struct str pattern);

/* Whether every character of `pattern` stands for itself. */
bool regexp_is_literal(struct str pattern);

#endif
