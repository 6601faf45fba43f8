/*
 * Finds where a text may hold the values of Secrets, so that messages do not quote them. The text
 * may not parse, so this goes by the look of its lines, and hides too much rather than too little.
 */
#ifndef KUSTC_BASE_DIAG_SECRET_SPANS_H
#define KUSTC_BASE_DIAG_SECRET_SPANS_H

#include "base/core/str.h"

/* Bytes `first` to `last`, both included. */
struct span {
	size_t first, last;
};

/* The spans are in order and do not overlap. */
struct span_list {
	ARRAY_MEMBERS(struct span);
};

/*
 * Returns the whole lines of each secretGenerator, and of each document or outermost list item (a
 * patch, an item of a List) that names the kind Secret, stringData or a JSON pointer into data.
 */
struct span_list secrets_find(struct arena *arena, struct str text);

bool spans_contain(const struct span_list *spans, size_t offset);

/* Whether the part `shown` of one line of `text` may show the password or token of a URL. */
bool shows_url_credentials(struct str text, struct span shown);

#endif
