/*
 * The resources of a kustomization, in order. Long sets are indexed by current id and by every past
 * name, so that no step scans all resources once per resource. Ids may repeat between two calls of
 * resource_set_check_unique. A set takes its memory from the arena of the calling step.
 */
#ifndef KUSTC_KUBE_RESOURCE_SET_H
#define KUSTC_KUBE_RESOURCE_SET_H

#include "kube/resource/index.h"

/* Set `schemas` and zero the rest. A resource belongs to one set at a time. */
struct resource_set {
	ARRAY_MEMBERS(struct resource *);
	const struct schemas *schemas; /* they decide whether each resource is cluster-scoped */
	struct resource_index by_id, by_name, by_any_id; /* built on first use */
	bool may_repeat_id, has_deleted;
};

/* Every resource, as a view that lasts until the set changes. */
static inline struct resource_list resource_set_all(const struct resource_set *set)
{
	return (struct resource_list){set->items, set->count, 0};
}

/* Fails if the id is taken. The scope of `resource` must come from the set's schemas. */
bool resource_set_append(struct step *step, struct resource_set *set, struct resource *resource);

/* Moves the resources of `other`, which must have the same schemas, to the end of `set`. */
bool resource_set_take(struct step *step, struct resource_set *set, struct resource_set *other);

/* Call this after any write to a resource that may have changed its id or emptied it. */
void resource_set_update(struct step *step, struct resource_set *set, struct resource *resource);

/* Calls build_state_absorb, and indexes the past names that the resource has afterwards. */
bool resource_set_absorb_state(struct step *step, struct resource_set *set,
			       struct resource *resource);

/*
 * Renumbers the resources and drops the indexes. Call this after reordering or replacing `items`,
 * or before replacing many histories.
 */
void resource_set_reindex(struct resource_set *set);

/* Switches to other schemas, and decides again which resources are cluster-scoped. */
void resource_set_use_schemas(struct resource_set *set, const struct schemas *schemas);

void resource_set_drop_deleted(struct resource_set *set);

/* Returns another resource with the current id of `resource`, or NULL. */
struct resource *resource_set_find_same_id(struct step *step, struct resource_set *set,
					   const struct resource *resource);

/* Fails if two resources have the same id. It is cheap unless an id or the schemas changed. */
bool resource_set_check_unique(struct step *step, struct resource_set *set);

/* The resources that have or have had `name`, in order. */
struct resource_list resource_set_named(struct step *step, struct resource_set *set,
					struct str name);

/* The resources that have or have had `id`, in order. */
struct resource_list resource_set_find(struct step *step, struct resource_set *set,
				       const struct resource_id *id);

/* After an error about a missing `wanted`, adds a hint about the resource nearest to it. */
void resource_set_suggest(struct step *step, const struct resource_set *set,
			  const struct resource_id *wanted);

#endif
