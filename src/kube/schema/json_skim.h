/*
 * Skips over JSON text without building anything, and checks its syntax on the way. It says only
 * whether the text is valid; json_read can explain what is wrong.
 */
#ifndef KUSTC_KUBE_SCHEMA_JSON_SKIM_H
#define KUSTC_KUBE_SCHEMA_JSON_SKIM_H

#include "base/core/str.h"

/* After a syntax error `at` is `end`, so that every loop stops. */
struct skim {
	const char *at, *end;
	unsigned depth;
	bool failed;
};

void skim_fail(struct skim *skim);

/* Skips white space and returns the next byte without consuming it, or NUL at the end. */
char skim_peek(struct skim *skim);

/* Skips one value and returns its text. */
struct str skim_value(struct skim *skim);

/*
 * `for (bool more = skim_enter(skim, '{'); more; more = skim_continue(skim, '}'))` visits the
 * members of an object, or with brackets the items of an array. The loop's body must skip each.
 */
bool skim_enter(struct skim *skim, char opener);
bool skim_continue(struct skim *skim, char closer);

/* Skips a key and its colon, and returns the key. A key with an escape counts as an error. */
struct str skim_key(struct skim *skim);

#endif
