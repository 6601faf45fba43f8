/*
 * Resources filed under hashes, in an arena. A zeroed index is empty. Nothing is ever removed,
 * so a caller checks each resource that it finds.
 */
#ifndef KUSTC_KUBE_RESOURCE_INDEX_H
#define KUSTC_KUBE_RESOURCE_INDEX_H

#include "kube/resource/resource.h"

struct index_entry {
	const struct index_entry *next; /* under the same hash, filed earlier */
	struct resource *resource;
};

struct resource_index {
	struct index_slot *slots;
	size_t count, capacity;
};

/* Makes room for `count` hashes at once. */
void index_reserve(struct arena *arena, struct resource_index *index, size_t count);

/* Does nothing if `resource` was the last one filed under `hash`. */
void index_add(struct arena *arena, struct resource_index *index, uint64_t hash,
	       struct resource *resource);

const struct index_entry *index_find(const struct resource_index *index, uint64_t hash);

#endif
