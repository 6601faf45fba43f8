/*
 * A hash table from byte strings to pointers, in an arena. A zeroed map is empty. Keys are
 * borrowed. It cannot be iterated, so that no output can depend on hash order.
 */
#ifndef KUSTC_BASE_CORE_MAP_H
#define KUSTC_BASE_CORE_MAP_H

#include "base/core/str.h"

struct map {
	struct map_slot *slots;
	size_t count, capacity;
};

/* Pass one result as the next `seed` to hash several strings together. */
uint64_t str_hash(struct str s, uint64_t seed);

/* Returns NULL if `key` is absent. */
void *map_get(const struct map *map, struct str key);

/* Returns the address of the value, which is NULL for a new key. An insertion may move it. */
void **map_slot(struct arena *arena, struct map *map, struct str key);

static inline void map_put(struct arena *arena, struct map *map, struct str key, void *value)
{
	*map_slot(arena, map, key) = value;
}

/* For a map whose keys are addresses. Unlike other keys, these are copied. */
void *map_get_by_address(const struct map *map, const void *address);
void map_put_by_address(struct arena *arena, struct map *map, const void *address, void *value);

/* For a map used as a set: returns false if `key` was there already. */
static inline bool map_add_key(struct arena *arena, struct map *map, struct str key)
{
	size_t before = map->count;

	map_slot(arena, map, key);
	return map->count > before;
}

#endif
