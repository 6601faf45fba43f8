#include "kube/secret/ranges.h"

#include <stdlib.h>

#include "base/core/buf.h"

void ranges_add(struct text_ranges *ranges, size_t start, size_t end)
{
	if (start < end)
		ARRAY_PUSH(ranges->arena, ranges, (struct text_range){start, end});
}

static int compare_starts(const void *a, const void *b)
{
	size_t first = ((const struct text_range *)a)->start,
	       second = ((const struct text_range *)b)->start;

	return (first > second) - (first < second);
}

void ranges_merge(struct text_ranges *ranges)
{
	if (ranges->count < 2)
		return;
	qsort(ranges->items, ranges->count, sizeof(*ranges->items), compare_starts);

	struct text_range *last = ranges->items;

	ARRAY_EACH(range, ranges) {
		if (range->start > last->end)
			*++last = *range;
		else if (range->end > last->end)
			last->end = range->end;
	}
	ranges->count = (size_t)(last - ranges->items) + 1;
}

bool ranges_overlap(const struct text_ranges *ranges, struct text_range other)
{
	size_t low = 0, high = ranges->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (ranges->items[middle].end <= other.start)
			low = middle + 1;
		else
			high = middle;
	}
	return low < ranges->count && ranges->items[low].start < other.end;
}

struct str ranges_replace(const struct text_ranges *ranges, struct str text, struct str mask)
{
	struct buf out = {0};
	size_t done = 0;

	if (!ranges->count)
		return text;
	ARRAY_EACH(range, ranges) {
		buf_add(&out, str_slice(text, done, range->start));
		buf_add(&out, mask);
		done = range->end;
	}
	buf_add(&out, str_skip(text, done));
	return buf_finish(&out, ranges->arena);
}
