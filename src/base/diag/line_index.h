/* Turns many positions into lines and columns, scanning each text only once. */
#ifndef KUSTC_UTIL_PLACES_H
#define KUSTC_UTIL_PLACES_H

#include "util/map.h"
#include "util/source.h"

/* What has been learnt about the sources met so far. Zeroed is empty; its owner releases it. */
struct places {
	struct arena arena;
	struct map by_source;
};

/* A position in an embedded text is followed into the string that holds it. */
struct place places_find(struct places *places, struct pos pos);

/* Whether the text around `pos` may hold the value of a Secret; see util/secrets.h. */
bool places_is_secret(struct places *places, struct pos pos);

void places_release(struct places *places);

/* The same question, for a message that would quote the text at one position. */
bool pos_is_secret(struct pos pos);

#endif
