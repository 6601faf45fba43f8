/* Turns many positions into lines and columns, scanning each text only once. */
#ifndef KUSTC_BASE_DIAG_LINE_INDEX_H
#define KUSTC_BASE_DIAG_LINE_INDEX_H

#include "base/core/map.h"
#include "base/diag/source.h"

/* Caches the scans of each source. A zeroed index is empty; its owner releases it. */
struct line_index {
	struct arena arena;
	struct map by_source;
};

/* A position in an embedded text is mapped to the file whose string holds that text. */
struct location line_index_find(struct line_index *line_index, struct pos pos);

void line_index_release(struct line_index *line_index);

#endif
