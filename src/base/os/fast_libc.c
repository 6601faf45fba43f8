#include "base/os/fast_libc.h"

#include <stdlib.h>

#include "base/core/memory.h"
#include "base/core/vector.h"

enum { SORT_ROOM_ON_STACK = 1024 };

/*
 * A caller such as strnlen passes a length that runs past its object. So the loads are aligned,
 * which keeps each within a page that has a byte of the object.
 */
void *fast_memchr(const void *bytes, int wanted, size_t len)
{
	if (!len)
		return NULL;

	const char *start = bytes;
	size_t before = (uintptr_t)start % VECTOR_SIZE, at = 0, next = VECTOR_SIZE - before;
	uint64_t mask = vector_mask(vector_load(start - before) == (signed char)wanted) >>
			before * LANE_BITS;

	while (!mask) {
		if (next >= len)
			return NULL;
		at = next;
		next += VECTOR_SIZE;
		mask = vector_mask(vector_load(start + at) == (signed char)wanted);
	}
	at += mask_first_lane(mask);
	return at < len ? (char *)start + at : NULL;
}

/* Reads `count` bytes, at most eight, so that the first is the most significant. */
static inline uint64_t load_in_order(const unsigned char *bytes, size_t count)
{
	uint64_t word = 0;

	memcpy(&word, bytes, count);
	return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? __builtin_bswap64(word) : word;
}

/* Compares `step` bytes at a time. The last step may overlap the one before it. */
static inline int compare_in_steps(const unsigned char *left, const unsigned char *right,
				   size_t len, size_t step)
{
	size_t at = 0, last = len - step;

	while (at < last && load_in_order(left + at, step) == load_in_order(right + at, step))
		at += step;
	if (at > last)
		at = last;

	uint64_t a = load_in_order(left + at, step), b = load_in_order(right + at, step);

	return (a > b) - (a < b);
}

int fast_memcmp(const void *left, const void *right, size_t len)
{
	if (len >= sizeof(uint64_t))
		return compare_in_steps(left, right, len, sizeof(uint64_t));
	if (len >= sizeof(uint32_t))
		return compare_in_steps(left, right, len, sizeof(uint32_t));
	return len ? compare_in_steps(left, right, len, 1) : 0;
}

struct sort {
	size_t size;
	int (*compare)(const void *, const void *);
	char *spare; /* room for half of the items */
};

static void merge_sort(const struct sort *sort, char *items, size_t count)
{
	if (count < 2)
		return;

	size_t size = sort->size, half = count / 2;
	char *left = sort->spare, *right = items + half * size;
	const char *left_end = left + half * size, *right_end = items + count * size;

	merge_sort(sort, items, half);
	merge_sort(sort, right, count - half);
	if (sort->compare(right - size, right) <= 0)
		return;
	memcpy(left, items, half * size);
	for (; left < left_end && right < right_end; items += size) {
		char **first = sort->compare(left, right) <= 0 ? &left : &right;

		memcpy(items, *first, size);
		*first += size;
	}
	memcpy(items, left, (size_t)(left_end - left));
}

void fast_qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
	_Alignas(max_align_t) char small[SORT_ROOM_ON_STACK];
	size_t room = count / 2 * size;
	struct sort sort = {size, compare, room <= sizeof(small) ? small : must_malloc(room)};

	merge_sort(&sort, items, count);
	if (room > sizeof(small))
		free(sort.spare);
}

#ifdef STATIC_MUSL
void *memchr(const void *bytes, int wanted, size_t len) __attribute__((alias("fast_memchr")));
int memcmp(const void *left, const void *right, size_t len) __attribute__((alias("fast_memcmp")));
int bcmp(const void *left, const void *right, size_t len) __attribute__((alias("fast_memcmp")));
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
	__attribute__((alias("fast_qsort")));
#endif
