/* Patterns in Go's syntax, run by PCRE2 under a match limit. Literal patterns bypass it. */
#ifndef KUSTC_UTIL_REGEXP_H
#define KUSTC_UTIL_REGEXP_H

#include "util/diag.h"

enum regexp_reach { REGEXP_ANYWHERE, REGEXP_WHOLE };

struct regexp;

/* The result lives in `arena` and needs no freeing. NULL, with an error, if Go refuses it. */
struct regexp *regexp_compile(struct arena *arena, struct diag *diag, struct located pattern,
			      enum regexp_reach reach);

/* Returns false, with an error at the pattern, past the match limit. One thread at a time. */
bool regexp_match(struct regexp *regexp, struct diag *diag, struct str text, bool *matched);

/* Whether every character of `pattern` stands for itself. */
bool regexp_is_literal(struct str pattern);

#endif
