/*
 * Passes over JSON text without building anything, checking its syntax on the way. It says only
 * whether the text is sound; json_read explains what is wrong.
 */
#ifndef KUSTC_KUBE_SCHEMA_JSON_SKIM_H
#define KUSTC_KUBE_SCHEMA_JSON_SKIM_H

#include "base/core/str.h"

/* After a fault `at` is `end`, so that every loop stops. */
struct skim {
	const char *at, *end;
	unsigned depth;
	bool failed;
};

void skim_fail(struct skim *skim);

/* The next byte that is not white space, without passing it. NUL at the end. */
char skim_peek(struct skim *skim);

/* Passes one value and returns its text. */
struct str skim_value(struct skim *skim);

/*
 * `for (bool more = skim_enter(skim, '{'); more; more = skim_continue(skim, '}'))` visits the
 * members of an object, or with brackets the items of an array. The body passes each.
 */
bool skim_enter(struct skim *skim, char opener);
bool skim_continue(struct skim *skim, char closer);

/* Passes a key and its colon, and returns the key. One with an escape counts as a fault. */
struct str skim_key(struct skim *skim);

#endif
