/*
 * Growing arrays in an arena. A zeroed array is empty; growing moves the items.
 * The macros evaluate `array` more than once.
 */
#ifndef KUSTC_BASE_CORE_ARRAY_H
#define KUSTC_BASE_CORE_ARRAY_H

#include "base/core/arena.h"

/* The members of an array: `struct shelf { ARRAY_MEMBERS(struct book); };`. */
#define ARRAY_MEMBERS(type) \
	type *items;        \
	size_t count, capacity

/* An unnamed array type: `ARRAY_OF(struct book) books = {0};`. */
#define ARRAY_OF(type)               \
	struct {                     \
		ARRAY_MEMBERS(type); \
	}

/* Appends a value, which may be a compound literal. `array` is a pointer. */
#define ARRAY_PUSH(arena, array, ...)                                                        \
	do {                                                                                 \
		if ((array)->count >= (array)->capacity)                                     \
			(array)->items = array_grow((arena), (array)->items, (array)->count, \
						    &(array)->capacity,                      \
						    sizeof(__typeof__(*(array)->items)));    \
		(array)->items[(array)->count] = (__VA_ARGS__);                              \
		(array)->count++;                                                            \
	} while (0)

/* Empties the array and forgets its memory. */
#define ARRAY_CLEAR(array) memset((array), 0, sizeof(*(array)))

/* Declares `item`, a pointer to each item in turn. */
#define ARRAY_EACH(item, array)                                  \
	for (__typeof__(*(array)->items) *item = (array)->items; \
	     (item) && (item) < (array)->items + (array)->count; (item)++)

static inline void *array_grow(struct arena *arena, const void *items, size_t count,
			       size_t *capacity, size_t item_size)
{
	*capacity = count < 2 ? 4 : count * 2;

	void *larger = arena_alloc(arena, *capacity * item_size);

	return count ? memcpy(larger, items, count * item_size) : larger;
}

#endif
