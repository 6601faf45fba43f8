/* Turns many positions into lines and columns, scanning each text only once. */
#ifndef KUSTC_BASE_DIAG_LINE_INDEX_H
#define KUSTC_BASE_DIAG_LINE_INDEX_H

#include "base/core/map.h"
#include "base/diag/source.h"

/* What has been learnt about the sources met so far. Zeroed is empty; its owner releases it. */
struct line_index {
	struct arena arena;
	struct map by_source;
};

/* A position in an embedded text is followed into the string that holds it. */
struct location line_index_find(struct line_index *line_index, struct pos pos);

/* Whether the text around `pos` may hold the value of a Secret; see base/diag/secret_spans.h. */
bool line_index_is_secret(struct line_index *line_index, struct pos pos);

void line_index_release(struct line_index *line_index);

/* The same question, for a message that would quote the text at one position. */
bool pos_is_secret(struct pos pos);

#endif
