#include "kube/resource/index.h"

enum { SMALLEST_CAPACITY = 16 };

struct index_slot {
	uint64_t hash;
	const struct index_entry *entries; /* NULL in a free slot */
};

static struct index_slot *probe(const struct resource_index *index, uint64_t hash)
{
	size_t mask = index->capacity - 1;
	size_t i = hash & mask;

	while (index->slots[i].entries && index->slots[i].hash != hash)
		i = (i + 1) & mask;
	return &index->slots[i];
}

static bool fits(size_t count, size_t capacity)
{
	return count * 4 < capacity * 3;
}

void index_reserve(struct arena *arena, struct resource_index *index, size_t count)
{
	struct resource_index old = *index;

	if (fits(count, old.capacity))
		return;
	index->capacity = SMALLEST_CAPACITY;
	while (!fits(count, index->capacity))
		index->capacity *= 2;
	index->slots = ARENA_NEW_ARRAY(arena, struct index_slot, index->capacity);
	for (size_t i = 0; i < old.capacity; i++)
		if (old.slots[i].entries)
			*probe(index, old.slots[i].hash) = old.slots[i];
}

void index_add(struct arena *arena, struct resource_index *index, uint64_t hash,
	       struct resource *resource)
{
	index_reserve(arena, index, index->count + 1);

	struct index_slot *slot = probe(index, hash);
	struct index_entry entry = {slot->entries, resource};

	if (slot->entries && slot->entries->resource == resource)
		return;
	index->count += !slot->entries;
	*slot = (struct index_slot){hash, arena_copy(arena, &entry, sizeof(entry))};
}

const struct index_entry *index_find(const struct resource_index *index, uint64_t hash)
{
	return index->count ? probe(index, hash)->entries : NULL;
}
