/* The parts of a text that are to be hidden. */
#ifndef KUSTC_KUBE_SECRET_SPANS_H
#define KUSTC_KUBE_SECRET_SPANS_H

#include "base/core/str.h"

/* Bytes [start, end). */
struct span {
	size_t start, end;
};

/* Set `arena` and zero the rest. */
struct spans {
	struct arena *arena;
	ARRAY_MEMBERS(struct span);
};

/* Spans may be added in any order, and may overlap. An empty one is left out. */
void spans_add(struct spans *spans, size_t start, size_t end);

/* Sorts the spans and joins those that touch. The functions below need that. */
void spans_merge(struct spans *spans);

bool spans_overlap(const struct spans *spans, struct span other);

/* Returns `text` with `mask` in place of each span. The result may borrow from `text`. */
struct str spans_replace(const struct spans *spans, struct str text, struct str mask);

#endif
