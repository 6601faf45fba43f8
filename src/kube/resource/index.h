/*
 * A hash table from hashes to resources, in an arena. A zeroed index is empty. Nothing is ever
 * removed, so a caller must check that each resource that it finds still matches.
 */
#ifndef KUSTC_KUBE_RESOURCE_INDEX_H
#define KUSTC_KUBE_RESOURCE_INDEX_H

#include "kube/resource/resource.h"

struct index_entry {
	const struct index_entry *next; /* an earlier entry with the same hash */
	struct resource *resource;
};

struct resource_index {
	struct index_slot *slots;
	size_t count, capacity;
};

/* Makes room for `count` hashes at once. */
void index_reserve(struct arena *arena, struct resource_index *index, size_t count);

/* Does nothing if `resource` was the last one added with `hash`. */
void index_add(struct arena *arena, struct resource_index *index, uint64_t hash,
	       struct resource *resource);

const struct index_entry *index_find(const struct resource_index *index, uint64_t hash);

#endif
