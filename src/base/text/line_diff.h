/* The differences between two texts, line by line. Time is near-linear whatever they hold. */
#ifndef KUSTC_BASE_TEXT_LINE_DIFF_H
#define KUSTC_BASE_TEXT_LINE_DIFF_H

#include "base/core/str.h"

struct line_diff {
	struct str hunks; /* in the unified format, from the first "@@"; "" if nothing differs */
	size_t added, removed;
};

/* Each text is "" or ends in a line feed. The result lives in `arena`. */
struct line_diff line_diff(struct arena *arena, struct str before, struct str after);

#endif
