/*
 * Lists whose items all hold the same keys, in linear time.
 * Upstream: kyaml/yaml/walk/associative_sequence.go.
 */
#include "base/core/map.h"
#include "kustomize/patch/merge_walk.h"

enum { INDEXED_LENGTH = 16 };

/* The items of both lists that have one identity. */
struct entry {
	struct str identity;
	struct node *first_target, *last_target, *patch;
	struct node *merged;
};

struct keyed_list {
	struct arena *arena;
	struct str_list keys; /* those in use; none for a list of scalars */
	ARRAY_OF(struct entry) entries; /* the patch's first; never moved */
	struct map index; /* by identity, if the lists are long */
};

/* Counts the items that have a value for `*key`, or if `key` is NULL, that are such a value. */
static size_t count_values(const struct node *list, const struct str *key)
{
	size_t count = 0;

	ITEM_EACH(item, list)
		count += node_value(key ? node_get(*item, *key) : *item).len > 0;
	return count;
}

/* Fails unless each key is in every item or in none, and one is in use. */
static bool find_keys_in_use(struct keyed_list *list, const struct merge_place *place,
			     struct merge_rule rule, size_t total)
{
	if (!rule.key_count)
		return count_values(place->target, NULL) + count_values(place->patch, NULL) ==
		       total;
	for (size_t i = 0; i < rule.key_count; i++) {
		size_t count = count_values(place->target, &rule.keys[i]) +
			       count_values(place->patch, &rule.keys[i]);

		if (count == total)
			ARRAY_PUSH(list->arena, &list->keys, rule.keys[i]);
		else if (count)
			return false;
	}
	return list->keys.count > 0;
}

static struct str identity_of(struct keyed_list *list, const struct node *item)
{
	if (!list->keys.count)
		return node_text(item);

	struct str identity = node_text(node_get(item, list->keys.items[0]));

	for (size_t i = 1; i < list->keys.count; i++)
		identity = str_concat(list->arena, str_concat(list->arena, identity, STR("\0")),
				      node_text(node_get(item, list->keys.items[i])));
	return identity;
}

static struct entry *entry_for(struct keyed_list *list, const struct node *item)
{
	struct str identity = identity_of(list, item);
	struct entry *added = &list->entries.items[list->entries.count];

	if (list->entries.capacity < INDEXED_LENGTH) {
		ARRAY_EACH(entry, &list->entries)
			if (str_eq(entry->identity, identity))
				return entry;
	} else {
		void **slot = map_slot(list->arena, &list->index, identity);

		if (*slot)
			return *slot;
		*slot = added;
	}
	list->entries.count++;
	*added = (struct entry){.identity = identity};
	return added;
}

/*
 * With one key the patch's order leads. With more, new items go first and the rest stay in
 * place. Either way the target's last item of an identity stands for it, merged or not.
 */
static struct node *assemble(struct merge *merge, const struct keyed_list *list,
			     const struct node *target, struct entry *const *entry_of_target)
{
	struct node *result = node_new(list->arena, NODE_LIST, node_pos(target));
	bool keeps_places = list->keys.count > 1;

	result->writer = merge->step->id;
	ARRAY_EACH(entry, &list->entries)
		if (!merge_item_is_gone(entry->merged) && !(keeps_places && entry->last_target))
			node_add_item(list->arena, result,
				      entry->last_target ? entry->last_target : entry->merged);
	for (uint32_t i = 0; keeps_places && i < target->len; i++)
		if (!merge_item_is_gone(entry_of_target[i]->merged) &&
		    entry_of_target[i]->last_target == target->items[i])
			node_add_item(list->arena, result, target->items[i]);
	return result;
}

bool merge_keyed_list(struct merge *merge, struct merge_place *place, struct merge_rule rule,
		      struct node **merged)
{
	struct keyed_list list = {.arena = merge->step->arena};
	struct node *target = place->target;
	size_t total = list_length(target) + list_length(place->patch);

	*merged = target;
	if (!total)
		return true;
	if (!find_keys_in_use(&list, place, rule, total))
		return merge_list_missing_keys(merge, place, rule, merged);

	struct entry **entry_of_target =
		arena_alloc(list.arena, target->len * sizeof(struct entry *));

	list.entries.items = arena_alloc(list.arena, total * sizeof(struct entry));
	list.entries.capacity = total;
	ITEM_EACH(item, place->patch) {
		struct entry *entry = entry_for(&list, *item);

		if (!entry->patch)
			entry->patch = *item;
	}
	for (uint32_t i = 0; i < target->len; i++) {
		struct entry *entry = entry_for(&list, target->items[i]);

		if (!entry->first_target)
			entry->first_target = target->items[i];
		entry->last_target = target->items[i];
		entry_of_target[i] = entry;
	}
	ARRAY_EACH(entry, &list.entries)
		if (!merge_items(merge, place, entry->first_target, entry->patch, &entry->merged))
			return false;
	if (place->patch || list.entries.count < total)
		*merged = assemble(merge, &list, target, entry_of_target);
	else
		node_renew(target); /* upstream makes a new list even so */
	return true;
}
