/* Finds a common subsequence of two texts' lines. It is the longest if they differ little. */
#ifndef KUSTC_BASE_TEXT_LINE_MATCH_H
#define KUSTC_BASE_TEXT_LINE_MATCH_H

#include "base/core/str.h"

struct line_sequence {
	const uint32_t *numbers; /* equal for equal lines */
	bool *matched; /* all false at first */
	size_t count;
};

/* Marks the lines of the subsequence on both sides. Every number is below `distinct`. */
void lines_match(struct arena *scratch, struct line_sequence a, struct line_sequence b,
		 size_t distinct);

#endif
