#include "tools/review/groups.h"

#include "base/core/memory.h"

struct str diff_resource_name(struct arena *arena, const struct resource_diff *diff)
{
	return str_format(arena, "%.*s %.*s%s%.*s", STR_ARG(diff->kind), STR_ARG(diff->namespace),
			  diff->namespace.len ? "/" : "", STR_ARG(diff->name));
}

/* Returns the index that `key` has, which is `count` if the key is new. */
static size_t index_for(struct arena *arena, struct map *indexes, struct str key, size_t count)
{
	void **slot = map_slot(arena, indexes, key);

	if (!*slot)
		*slot = arena_copy(arena, &count, sizeof(count));
	return *(size_t *)*slot;
}

struct change_index {
	struct map groups;
	struct map origins; /* a set of keys, each with the origin of a resource */
};

static void add_change(struct arena *arena, struct review *review, struct change_index *index,
		       const struct keyed_change *change)
{
	size_t found = index_for(arena, &index->groups, change->key, review->changes.count);
	struct place place = {change->root, diff_resource_name(arena, &change->diff)};
	bool is_new_origin =
		map_add_key(arena, &index->origins, str_concat(arena, change->key, change->origin));

	if (found == review->changes.count)
		ARRAY_PUSH(arena, &review->changes,
			   (struct change_group){change->diff, change->summary});
	else if (is_new_origin)
		ARRAY_PUSH(arena, &review->changes.items[found].others, place.resource);
	ARRAY_PUSH(arena, &review->changes.items[found].places, place);
}

static void group_changes(struct arena *arena, struct review *review, const struct scopes *scopes)
{
	static const enum diff_status order[] = {RESOURCE_CHANGED, RESOURCE_REMOVED,
						 RESOURCE_ADDED};
	struct change_index index = {0};

	for (size_t i = 0; i < COUNT_OF(order); i++)
		ARRAY_EACH(scope, scopes)
			ARRAY_EACH(change, &scope->changes)
				if (change->diff.change == order[i])
					add_change(arena, review, &index, change);
}

static void group_risks(struct arena *arena, struct review *review, const struct scopes *scopes,
			enum risk_kind kind)
{
	struct map indexes = {0};

	ARRAY_EACH(scope, scopes) {
		ARRAY_EACH(risk, &scope->risks) {
			if (risk->kind != kind)
				continue;

			size_t found =
				index_for(arena, &indexes, risk->effect, review->risks.count);

			if (found == review->risks.count)
				ARRAY_PUSH(arena, &review->risks,
					   (struct risk_group){kind, risk->effect});
			ARRAY_PUSH(arena, &review->risks.items[found].places,
				   (struct place){scope->name, risk->resource});
		}
	}
}

static void group_images(struct arena *arena, struct review *review, const struct scopes *scopes)
{
	struct map indexes = {0};

	ARRAY_EACH(scope, scopes) {
		ARRAY_EACH(image, &scope->images) {
			struct str key = str_format(arena, "%.*s\n%.*s", STR_ARG(image->before),
						    STR_ARG(image->after));
			size_t found = index_for(arena, &indexes, key, review->images.count);
			struct str where =
				image->container.len
					? str_format(arena, "%.*s (%.*s)", STR_ARG(image->resource),
						     STR_ARG(image->container))
					: image->resource;

			if (found == review->images.count)
				ARRAY_PUSH(arena, &review->images,
					   (struct image_group){image->before, image->after});
			ARRAY_PUSH(arena, &review->images.items[found].places,
				   (struct place){scope->name, where});
		}
	}
}

void groups_fill(struct arena *arena, struct review *review, const struct scopes *scopes)
{
	group_changes(arena, review, scopes);
	for (enum risk_kind kind = RISK_DELETION; kind <= RISK_RESTART; kind++)
		group_risks(arena, review, scopes, kind);
	group_images(arena, review, scopes);
}
