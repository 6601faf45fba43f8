#include "base/core/map.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { SMALLEST_CAPACITY = 8 };

struct map_slot {
	const char *key; /* NULL in a free slot */
	uint32_t len, hash;
	void *value;
};

uint64_t str_hash(struct str s, uint64_t seed)
{
	return XXH3_64bits_withSeed(s.len ? s.ptr : "", s.len, seed);
}

/* The slot that holds `key`, or the free one where it belongs. */
static struct map_slot *probe(const struct map *map, struct str key, uint32_t hash)
{
	size_t mask = map->capacity - 1;

	for (size_t i = hash & mask;; i = (i + 1) & mask) {
		struct map_slot *slot = &map->slots[i];

		if (!slot->key ||
		    (slot->hash == hash && str_eq((struct str){slot->key, slot->len}, key)))
			return slot;
	}
}

static void grow(struct arena *arena, struct map *map)
{
	struct map old = *map;

	map->capacity = old.capacity ? old.capacity * 2 : SMALLEST_CAPACITY;
	map->slots = ARENA_NEW_ARRAY(arena, struct map_slot, map->capacity);
	for (size_t i = 0; i < old.capacity; i++) {
		const struct map_slot *slot = &old.slots[i];

		if (slot->key)
			*probe(map, (struct str){slot->key, slot->len}, slot->hash) = *slot;
	}
}

void *map_get(const struct map *map, struct str key)
{
	return map->count ? probe(map, key, (uint32_t)str_hash(key, 0))->value : NULL;
}

void **map_slot(struct arena *arena, struct map *map, struct str key)
{
	if (map->count * 4 >= map->capacity * 3)
		grow(arena, map);

	uint32_t hash = (uint32_t)str_hash(key, 0);
	struct map_slot *slot = probe(map, key, hash);

	if (!slot->key) {
		*slot = (struct map_slot){key.len ? key.ptr : "", (uint32_t)key.len, hash, NULL};
		map->count++;
	}
	return &slot->value;
}

void *map_get_by_address(const struct map *map, const void *address)
{
	return map_get(map, (struct str){(const char *)&address, sizeof(address)});
}

void map_put_by_address(struct arena *arena, struct map *map, const void *address, void *value)
{
	const char *key = arena_copy(arena, (const void *)&address, sizeof(address));

	map_put(arena, map, (struct str){key, sizeof(address)}, value);
}
