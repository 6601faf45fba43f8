/*
 * Merges lists whose items all have the same keys, in linear time.
 * Upstream: kyaml/yaml/walk/associative_sequence.go.
 */
#include "base/core/map.h"
#include "kustomize/patch/merge_walk.h"

enum { INDEXED_LENGTH = 16 };

/* The items of both lists that have the same identity, that is, the same key values. */
struct entry {
	struct str identity;
	struct node *first_target, *last_target, *patch;
	struct node *merged;
};

struct entry_table {
	struct arena *arena;
	struct str_list keys; /* those in use; none for a list of scalars */
	ARRAY_OF(struct entry) entries; /* in the patch's order, then the target's; never moved */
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

/* Returns false unless each key is in every item or in none, and at least one key is in use. */
static bool find_keys_in_use(struct entry_table *table, const struct merge_pair *pair,
			     struct merge_rule rule, size_t total)
{
	if (!rule.key_count)
		return count_values(pair->target, NULL) + count_values(pair->patch, NULL) == total;
	for (size_t i = 0; i < rule.key_count; i++) {
		size_t count = count_values(pair->target, &rule.keys[i]) +
			       count_values(pair->patch, &rule.keys[i]);

		if (count == total)
			ARRAY_PUSH(table->arena, &table->keys, rule.keys[i]);
		else if (count)
			return false;
	}
	return table->keys.count > 0;
}

static struct str identity_of(struct entry_table *table, const struct node *item)
{
	if (!table->keys.count)
		return node_text(item);

	struct str identity = node_text(node_get(item, table->keys.items[0]));

	for (size_t i = 1; i < table->keys.count; i++)
		identity = str_concat(table->arena, str_concat(table->arena, identity, STR("\0")),
				      node_text(node_get(item, table->keys.items[i])));
	return identity;
}

static struct entry *entry_for(struct entry_table *table, const struct node *item)
{
	struct str identity = identity_of(table, item);
	struct entry *added = &table->entries.items[table->entries.count];

	if (table->entries.capacity < INDEXED_LENGTH) {
		ARRAY_EACH(entry, &table->entries)
			if (str_eq(entry->identity, identity))
				return entry;
	} else {
		void **slot = map_slot(table->arena, &table->index, identity);

		if (*slot)
			return *slot;
		*slot = added;
	}
	table->entries.count++;
	*added = (struct entry){.identity = identity};
	return added;
}

/*
 * Builds the merged list. With one key, the patch's items come first, in its order. With several,
 * new items come first and the rest keep the target's order. Of target items with the same identity
 * the last is kept, although the patch was merged into the first.
 */
static struct node *assemble(struct merge *merge, const struct entry_table *table,
			     const struct node *target, struct entry *const *entry_of_target)
{
	struct node *result = node_new(table->arena, NODE_LIST, node_pos(target));
	bool keeps_order = table->keys.count > 1;

	result->writer = merge->step->id;
	ARRAY_EACH(entry, &table->entries)
		if (!merge_item_is_deleted(entry->merged) && !(keeps_order && entry->last_target))
			node_add_item(table->arena, result,
				      entry->last_target ? entry->last_target : entry->merged);
	for (uint32_t i = 0; keeps_order && i < target->len; i++)
		if (!merge_item_is_deleted(entry_of_target[i]->merged) &&
		    entry_of_target[i]->last_target == target->items[i])
			node_add_item(table->arena, result, target->items[i]);
	return result;
}

/* Of the patch's items with one identity, only the first is used. */
static void report_ignored(struct merge *merge, const struct merge_pair *pair,
			   const struct entry_table *table, const struct node *item,
			   const struct node *first)
{
	if (table->keys.count && pair->patch != pair->target && !merge_find_directive(item))
		merge_report_dropped_item(merge, pair,
					  &(struct dropped_item){item, first, table->keys.items[0],
								 .was_patched = true});
}

static void report_repeats(struct merge *merge, const struct merge_pair *pair,
			   const struct entry_table *table, struct entry *const *entry_of_target)
{
	for (uint32_t i = 0; table->keys.count && i < pair->target->len; i++) {
		const struct entry *entry = entry_of_target[i];
		const struct node *item = pair->target->items[i];

		if (item == entry->last_target || merge_item_is_deleted(entry->merged))
			continue;

		struct dropped_item dropped = {item, entry->last_target, table->keys.items[0]};

		dropped.was_patched = entry->patch && pair->patch != pair->target;
		merge_report_dropped_item(merge, pair, &dropped);
	}
}

bool merge_keyed_list(struct merge *merge, struct merge_pair *pair, struct merge_rule rule,
		      struct node **merged)
{
	struct entry_table table = {.arena = merge->step->arena};
	struct node *target = pair->target;
	size_t total = list_length(target) + list_length(pair->patch);

	*merged = target;
	if (!total)
		return true;
	if (!find_keys_in_use(&table, pair, rule, total))
		return merge_list_missing_keys(merge, pair, rule, merged);

	struct entry **entry_of_target =
		arena_alloc(table.arena, target->len * sizeof(struct entry *));

	table.entries.items = arena_alloc(table.arena, total * sizeof(struct entry));
	table.entries.capacity = total;
	ITEM_EACH(item, pair->patch) {
		struct entry *entry = entry_for(&table, *item);

		if (!entry->patch)
			entry->patch = *item;
		else
			report_ignored(merge, pair, &table, *item, entry->patch);
	}
	for (uint32_t i = 0; i < target->len; i++) {
		struct entry *entry = entry_for(&table, target->items[i]);

		if (!entry->first_target)
			entry->first_target = target->items[i];
		entry->last_target = target->items[i];
		entry_of_target[i] = entry;
	}
	ARRAY_EACH(entry, &table.entries)
		if (!merge_items(merge, pair, entry->first_target, entry->patch, &entry->merged))
			return false;
	if (table.entries.count < total)
		report_repeats(merge, pair, &table, entry_of_target);
	if (pair->patch || table.entries.count < total)
		*merged = assemble(merge, &table, target, entry_of_target);
	else
		node_clear_layout(target); /* upstream makes a new list even when nothing changes */
	return true;
}
