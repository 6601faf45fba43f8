/* The parts of a text that are to be hidden. */
#ifndef KUSTC_KUBE_SECRET_RANGES_H
#define KUSTC_KUBE_SECRET_RANGES_H

#include "base/core/str.h"

/* Bytes [start, end). */
struct text_range {
	size_t start, end;
};

/* Set `arena` and zero the rest. */
struct text_ranges {
	struct arena *arena;
	ARRAY_MEMBERS(struct text_range);
};

/* Ranges may be added in any order, and may overlap. An empty one is left out. */
void ranges_add(struct text_ranges *ranges, size_t start, size_t end);

/* Sorts the ranges and joins those that touch. The functions below need that. */
void ranges_merge(struct text_ranges *ranges);

bool ranges_overlap(const struct text_ranges *ranges, struct text_range other);

/* Returns `text` with `mask` in place of each range. The result may borrow from `text`. */
struct str ranges_replace(const struct text_ranges *ranges, struct str text, struct str mask);

#endif
