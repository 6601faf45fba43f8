#include "yaml/unmarshal/pairs.h"

/* The index of the first pair whose key is not before `key`. */
static size_t lower_bound(const struct pairs *pairs, struct str key)
{
	size_t low = 0, high = pairs->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (str_compare(pairs->items[middle].key.text, key) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

const struct pair *pairs_find(const struct pairs *pairs, struct str key)
{
	size_t index = lower_bound(pairs, key);

	return index < pairs->count && str_eq(pairs->items[index].key.text, key)
		       ? &pairs->items[index]
		       : NULL;
}

void pairs_put(struct arena *arena, struct pairs *pairs, struct pair pair)
{
	size_t index = lower_bound(pairs, pair.key.text);

	if (!pairs_find(pairs, pair.key.text)) {
		ARRAY_PUSH(arena, pairs, pair);
		memmove(&pairs->items[index + 1], &pairs->items[index],
			(pairs->count - 1 - index) * sizeof(pair));
	}
	pairs->items[index] = pair;
}

bool pairs_remove(struct pairs *pairs, struct str key)
{
	size_t index = lower_bound(pairs, key);

	if (!pairs_find(pairs, key))
		return false;
	pairs->count--;
	memmove(&pairs->items[index], &pairs->items[index + 1],
		(pairs->count - index) * sizeof(struct pair));
	return true;
}
