#include "kube/resource/set.h"

#include <stdlib.h>

#include "base/core/map.h"
#include "kube/resource/build_state.h"

/* In a set smaller than this, a scan is faster than an index. */
enum { INDEXED_COUNT = 16 };

/* An index starts anew when it has read the average resource this many times. */
enum { MOST_READS_EACH = 3 };

/* Group and version are left out: they seldom tell two ids apart. */
static uint64_t id_hash(const struct resource_id *id)
{
	return str_hash(id->name, str_hash(id_effective_namespace(id), str_hash(id->gvk.kind, 0)));
}

static void index_names(struct arena *arena, struct resource_set *set, struct resource *resource)
{
	index_add(arena, &set->by_name, str_hash(resource->id.name, 0), resource);
	for (const struct history *entry = resource->state.history; entry; entry = entry->older)
		index_add(arena, &set->by_name, str_hash(entry->name, 0), resource);
}

static void index_ids(struct arena *arena, struct resource_set *set, struct resource *resource)
{
	index_add(arena, &set->by_any_id, id_hash(&resource->id), resource);
	for (const struct history *entry = resource->state.history; entry; entry = entry->older) {
		struct resource_id past = resource_past_id(resource, entry);

		index_add(arena, &set->by_any_id, id_hash(&past), resource);
	}
}

/* Adds the current and past names and ids of a resource to the indexes that have been built. */
static void index_history(struct arena *arena, struct resource_set *set, struct resource *resource)
{
	if (set->by_name.count)
		index_names(arena, set, resource);
	if (set->by_any_id.count)
		index_ids(arena, set, resource);
}

static void log_change(struct arena *arena, struct resource_set *set, struct resource *resource)
{
	if (set->is_watched)
		ARRAY_PUSH(arena, &set->changed, resource);
}

static bool is_duplicate(const struct resource_set *set, const struct resource *other,
			 const struct resource *resource)
{
	return other != resource && id_eq(&other->id, &resource->id) &&
	       resource_set_holds(set, other);
}

struct resource *resource_set_find_same_id(struct step *step, struct resource_set *set,
					   const struct resource *resource)
{
	if (set->count < INDEXED_COUNT) {
		ARRAY_EACH(other, set)
			if (is_duplicate(set, *other, resource))
				return *other;
		return NULL;
	}
	if (!set->by_id.count) {
		index_reserve(step->arena, &set->by_id, set->count);
		ARRAY_EACH(each, set)
			index_add(step->arena, &set->by_id, id_hash(&(*each)->id), *each);
	}
	for (const struct index_entry *entry = index_find(&set->by_id, id_hash(&resource->id));
	     entry; entry = entry->next)
		if (is_duplicate(set, entry->resource, resource))
			return entry->resource;
	return NULL;
}

static bool refuse_duplicate(struct step *step, const struct resource *first,
			     const struct resource *second)
{
	struct pos pos = resource_pos(second), first_pos = resource_pos(first);

	error_at(step->diag, step->pos.source ? step->pos : pos, "%.*s is in the build twice",
		 STR_ARG(id_describe(step->arena, &second->id)));
	if (first_pos.source && pos.source && pos.offset == first_pos.offset &&
	    str_eq(pos.source->path, first_pos.source->path))
		diag_hint(
			step->diag,
			"include its file once, or give each use its own namePrefix or namespace");
	else
		diag_hint(step->diag, "to change a resource, list the second one under `patches`");
	if (step->pos.source && pos.source && pos.source == first_pos.source)
		first_pos = pos;
	return error_related(step->diag, first_pos, "it is also defined here");
}

bool resource_set_append(struct step *step, struct resource_set *set, struct resource *resource)
{
	const struct resource *duplicate = resource_set_find_same_id(step, set, resource);

	if (duplicate)
		return refuse_duplicate(step, duplicate, resource);
	step_touch(step, resource);
	resource->position = (uint32_t)set->count;
	ARRAY_PUSH(step->arena, set, resource);
	set->has_hash_layouts |= resource->hash_layout != NULL;
	if (set->by_id.count)
		index_add(step->arena, &set->by_id, id_hash(&resource->id), resource);
	index_history(step->arena, set, resource);
	log_change(step->arena, set, resource);
	return true;
}

bool resource_set_take(struct step *step, struct resource_set *set, struct resource_set *other)
{
	bool was_empty = !set->count;

	ARRAY_EACH(resource, other)
		if (!resource_set_append(step, set, *resource))
			return false;
	/* A chain of bases would otherwise index every past name again at each level. */
	if (was_empty) {
		set->by_name = other->by_name;
		set->by_any_id = other->by_any_id;
	}
	return true;
}

void resource_set_update(struct step *step, struct resource_set *set, struct resource *resource)
{
	struct resource_id before = resource->id;

	step_touch(step, resource);
	if (node_is_empty(resource->root)) {
		resource->root = NULL;
		set->has_deleted = true;
		return;
	}
	log_change(step->arena, set, resource);
	resource_read_id(resource, set->schemas);
	if (id_eq(&before, &resource->id))
		return;
	if (set->by_name.count)
		index_add(step->arena, &set->by_name, str_hash(resource->id.name, 0), resource);
	if (set->by_id.count)
		index_add(step->arena, &set->by_id, id_hash(&resource->id), resource);
	if (set->by_any_id.count)
		index_add(step->arena, &set->by_any_id, id_hash(&resource->id), resource);
	if (!set->may_repeat_id)
		set->may_repeat_id =
			!set->by_id.count || resource_set_find_same_id(step, set, resource);
}

bool resource_set_absorb_state(struct step *step, struct resource_set *set,
			       struct resource *resource)
{
	step_touch(step, resource);
	if (!build_state_absorb(step, resource))
		return false;
	index_history(step->arena, set, resource);
	log_change(step->arena, set, resource);
	return true;
}

void resource_set_reindex(struct resource_set *set)
{
	*set = (struct resource_set){.items = set->items,
				     .count = set->count,
				     .capacity = set->capacity,
				     .schemas = set->schemas,
				     .may_repeat_id = set->may_repeat_id,
				     .has_deleted = set->has_deleted};
	for (size_t i = 0; i < set->count; i++) {
		set->items[i]->position = (uint32_t)i;
		set->has_hash_layouts |= set->items[i]->hash_layout != NULL;
	}
}

void resource_set_use_schemas(struct resource_set *set, const struct schemas *schemas)
{
	if (schemas == set->schemas)
		return;
	set->schemas = schemas;
	ARRAY_EACH(resource, set) {
		struct resource_id *id = &(*resource)->id;

		id->cluster_scoped =
			schemas_is_cluster_scoped(schemas, id->api_version, id->gvk.kind);
	}
	set->by_id = set->by_any_id = (struct resource_index){0};
	set->search = NULL;
	set->may_repeat_id = true;
}

void resource_set_drop_deleted(struct resource_set *set)
{
	size_t kept = 0;

	if (!set->has_deleted)
		return;
	ARRAY_EACH(resource, set) {
		if ((*resource)->root) {
			(*resource)->position = (uint32_t)kept;
			set->items[kept++] = *resource;
		}
	}
	set->count = kept;
	set->has_deleted = false;
}

bool resource_set_check_unique(struct step *step, struct resource_set *set)
{
	if (!set->may_repeat_id)
		return true;
	ARRAY_EACH(resource, set) {
		const struct resource *duplicate =
			(*resource)->root ? resource_set_find_same_id(step, set, *resource) : NULL;

		if (duplicate)
			return refuse_duplicate(step, *resource, duplicate);
	}
	set->may_repeat_id = false;
	return true;
}

static int compare_positions(const void *a, const void *b)
{
	uint32_t first = (*(struct resource *const *)a)->position;
	uint32_t second = (*(struct resource *const *)b)->position;

	return (first > second) - (first < second);
}

void resource_set_order(const struct resource_set *set, struct resource_list *list)
{
	size_t kept = 0;

	if (list->count > 1)
		qsort(list->items, list->count, sizeof(struct resource *), compare_positions);
	ARRAY_EACH(resource, list)
		if (resource_set_holds(set, *resource) &&
		    (!kept || *resource != list->items[kept - 1]))
			list->items[kept++] = *resource;
	list->count = kept;
}

/* Whether `resource` has or has had `name`, and along with it `id`, unless that is NULL. */
static bool has_had(const struct resource *resource, const struct resource_id *id, struct str name)
{
	for (const struct history *entry = resource->state.history; entry; entry = entry->older) {
		if (!str_eq(entry->name, name))
			continue;

		struct resource_id past = resource_past_id(resource, entry);

		if (!id || id_eq(&past, id))
			return true;
	}
	return id ? id_eq(&resource->id, id) : str_eq(resource->id.name, name);
}

/* Finds the resources that have had `id`, or if that is NULL, those that have had `name`. */
static struct resource_list find_in_history(struct step *step, struct resource_set *set,
					    const struct resource_id *id, struct str name)
{
	struct resource_index *index = id ? &set->by_any_id : &set->by_name;
	struct resource_list found = {0};

	if (set->count < INDEXED_COUNT) {
		ARRAY_EACH(resource, set)
			if ((*resource)->root && has_had(*resource, id, name))
				ARRAY_PUSH(step->arena, &found, *resource);
		return found;
	}
	if (!index->count) {
		index_reserve(step->arena, index, set->count);
		ARRAY_EACH(resource, set)
			(id ? index_ids : index_names)(step->arena, set, *resource);
	}
	for (const struct index_entry *entry =
		     index_find(index, id ? id_hash(id) : str_hash(name, 0));
	     entry; entry = entry->next)
		if (has_had(entry->resource, id, name))
			ARRAY_PUSH(step->arena, &found, entry->resource);
	resource_set_order(set, &found);
	return found;
}

struct resource_list resource_set_named(struct step *step, struct resource_set *set,
					struct str name)
{
	return find_in_history(step, set, NULL, name);
}

struct resource_list resource_set_find(struct step *step, struct resource_set *set,
				       const struct resource_id *id)
{
	return find_in_history(step, set, id, id->name);
}

struct set_changes resource_set_changes(struct arena *arena, struct resource_set *set,
					struct set_watch *watch)
{
	struct set_changes changes = {0};

	set->is_watched = true;
	while (watch->log_read < set->changed.count)
		ARRAY_PUSH(arena, &changes.resources, set->changed.items[watch->log_read++]);
	resource_set_order(set, &changes.resources);
	changes.starts_anew =
		!watch->resources_read ||
		watch->resources_read + changes.resources.count > MOST_READS_EACH * set->count;
	if (changes.starts_anew) {
		changes.resources = resource_set_all(set);
		watch->resources_read = 0;
	}
	watch->resources_read += changes.resources.count;
	return changes;
}
