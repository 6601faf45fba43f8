#include "kube/secret/spans.h"

#include <stdlib.h>

#include "base/core/buf.h"

void spans_add(struct spans *spans, size_t start, size_t end)
{
	if (start < end)
		ARRAY_PUSH(spans->arena, spans, (struct span){start, end});
}

static int compare_starts(const void *a, const void *b)
{
	size_t first = ((const struct span *)a)->start, second = ((const struct span *)b)->start;

	return (first > second) - (first < second);
}

void spans_merge(struct spans *spans)
{
	if (spans->count < 2)
		return;
	qsort(spans->items, spans->count, sizeof(*spans->items), compare_starts);

	struct span *last = spans->items;

	ARRAY_EACH(span, spans) {
		if (span->start > last->end)
			*++last = *span;
		else if (span->end > last->end)
			last->end = span->end;
	}
	spans->count = (size_t)(last - spans->items) + 1;
}

bool spans_overlap(const struct spans *spans, struct span other)
{
	size_t low = 0, high = spans->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (spans->items[middle].end <= other.start)
			low = middle + 1;
		else
			high = middle;
	}
	return low < spans->count && spans->items[low].start < other.end;
}

struct str spans_replace(const struct spans *spans, struct str text, struct str mask)
{
	struct buf out = {0};
	size_t done = 0;

	if (!spans->count)
		return text;
	ARRAY_EACH(span, spans) {
		buf_add(&out, str_slice(text, done, span->start));
		buf_add(&out, mask);
		done = span->end;
	}
	buf_add(&out, str_skip(text, done));
	return buf_finish(&out, spans->arena);
}
