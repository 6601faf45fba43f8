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
	bool has_hash_layouts; /* some resource that was appended has a `hash_layout` */

	/* These indexes are built on first use too, and catch up through resource_set_changes. */
	struct set_search *search; /* see kube/resource/set_search.h */
	struct set_names *names; /* for hints */
	struct image_index *images; /* see kustomize/transform/image_index.h */
	struct resource_list changed; /* a log, kept once one of them has read the set */
	bool is_watched;
	size_t scanned; /* how many resources selectors have been tried on without `search` */
};

/* Every resource, as a view that lasts until the set changes. */
static inline struct resource_list resource_set_all(const struct resource_set *set)
{
	return (struct resource_list){set->items, set->count, 0};
}

/* Whether a resource that an index holds is still in the set. */
static inline bool resource_set_holds(const struct resource_set *set,
				      const struct resource *resource)
{
	return resource->root && resource->position < set->count &&
	       set->items[resource->position] == resource;
}

/* Leaves in `list` only the resources that the set holds, each once and in the set's order. */
void resource_set_order(const struct resource_set *set, struct resource_list *list);

/* Fails if the id is taken. The scope of `resource` must come from the set's schemas. */
bool resource_set_append(struct step *step, struct resource_set *set, struct resource *resource);

/* Moves the resources of `other`, which must have the same schemas, to the end of `set`. */
bool resource_set_take(struct step *step, struct resource_set *set, struct resource_set *other);

/* Call this after any write to a resource, which may have changed its id or emptied it. */
void resource_set_update(struct step *step, struct resource_set *set, struct resource *resource);

/* Calls build_state_absorb, and indexes the past names that the resource has afterwards. */
bool resource_set_absorb_state(struct step *step, struct resource_set *set,
			       struct resource *resource);

/*
 * Renumbers the resources and drops the indexes. Call this after reordering or replacing `items`,
 * or before replacing many histories.
 */
void resource_set_reindex(struct resource_set *set);

/* How far an index has read the changes of a set. It starts zeroed. */
struct set_watch {
	size_t log_read, resources_read;
};

struct set_changes {
	struct resource_list resources; /* in order; valid until the set changes */
	bool starts_anew; /* these are all of them, so the index may forget what it has */
};

/*
 * Returns the resources that were added or updated since the last call with `watch`. The first
 * call starts anew, and so does one after which most entries of an index would be outdated.
 */
struct set_changes resource_set_changes(struct arena *arena, struct resource_set *set,
					struct set_watch *watch);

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
void resource_set_suggest(struct step *step, struct resource_set *set,
			  const struct resource_id *wanted);

/* Returns the kind in the set that is closest to `kind`, which may be `kind` itself, or "". */
struct str resource_set_nearest_kind(struct step *step, struct resource_set *set, struct str kind);

#endif
