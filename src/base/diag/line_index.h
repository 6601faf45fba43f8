/* Turns many positions into lines and columns, scanning each text only once. */
#ifndef KUSTC_BASE_DIAG_LINE_INDEX_H
#define KUSTC_BASE_DIAG_LINE_INDEX_H

#include "base/core/map.h"
#include "base/diag/source.h"

/* What has been learnt about the sources met so far. Zeroed is empty; its owner releases it. */
struct places {
	struct arena arena;
	struct map by_source;
};

/* A position in an embedded text is followed into the string that holds it. */
struct place places_find(struct places *places, struct pos pos);

/* Whether the text around `pos` may hold the value of a Secret; see base/diag/secret_spans.h. */
bool places_is_secret(struct places *places, struct pos pos);

void places_release(struct places *places);

/* The same question, for a message that would quote the text at one position. */
bool pos_is_secret(struct pos pos);

#endif
