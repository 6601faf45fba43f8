/*
 * Keyed lists in which some items lack a key. Kustomize then drops or repeats items, in ways
 * that follow from how it looks them up and puts them back; this file reproduces those, and
 * warns. The cost is quadratic. Upstream: kyaml/yaml/walk/associative_sequence.go, and
 * ElementSetter in kyaml/yaml/fns.go.
 */
#include "patch/merge_walk.h"

/* Key values, in the order of the keys; "" where one is missing. */
struct identities {
	ARRAY_MEMBERS(struct str_list);
};

/* In a list of scalars the one key is "", and stands for the item itself. */
struct ragged_list {
	struct merge *merge;
	struct merge_place *place;
	struct arena *arena;
	struct str_list keys;
	struct identities identities;
};

static const struct node *key_of(const struct node *item, struct str key)
{
	return key.len ? node_get(item, key) : item;
}

static bool same_identity(const struct str_list *a, const struct str_list *b)
{
	for (size_t i = 0; i < a->count; i++)
		if (!str_eq(a->items[i], b->items[i]))
			return false;
	return true;
}

static void collect_identities(struct ragged_list *list, const struct node *items)
{
	ITEM_EACH(item, items) {
		struct str_list identity = {0};
		bool seen = false;

		ARRAY_EACH(key, &list->keys)
			ARRAY_PUSH(list->arena, &identity,
				   key->len ? node_value(node_get(*item, *key)) : node_text(*item));
		ARRAY_EACH(earlier, &list->identities)
			seen = seen || same_identity(earlier, &identity);
		if (!seen)
			ARRAY_PUSH(list->arena, &list->identities, identity);
	}
}

/* They agree in one key, if only by both lacking it, and contradict each other in none. */
static bool are_compatible(const struct str_list *a, const struct str_list *b)
{
	bool agree = false;

	for (size_t i = 0; i < a->count; i++) {
		if (str_eq(a->items[i], b->items[i]))
			agree = true;
		else if (a->items[i].len && b->items[i].len)
			return false;
	}
	return agree;
}

/* Compatible identities fill each other's gaps. */
static void complete_identities(struct ragged_list *list)
{
	ARRAY_EACH(one, &list->identities) {
		struct str_list before = *one;

		ARRAY_EACH(other, &list->identities) {
			struct str_list both = {0};

			if (!are_compatible(&before, other))
				continue;
			for (size_t i = 0; i < before.count; i++)
				ARRAY_PUSH(list->arena, &both,
					   before.items[i].len ? before.items[i] : other->items[i]);
			*one = *other = both;
		}
	}
}

static bool is_in_use(const struct ragged_list *list, size_t key)
{
	ARRAY_EACH(identity, &list->identities)
		if (identity->items[key].len)
			return true;
	return false;
}

/* Forgets the keys that no item has, unless that is all of them. */
static void drop_unused_keys(struct ragged_list *list)
{
	struct str_list keys = {0};
	struct str_list *narrowed =
		ARENA_NEW_ARRAY(list->arena, struct str_list, list->identities.count);

	for (size_t key = 0; key < list->keys.count; key++) {
		if (!is_in_use(list, key))
			continue;
		ARRAY_PUSH(list->arena, &keys, list->keys.items[key]);
		for (size_t i = 0; i < list->identities.count; i++)
			ARRAY_PUSH(list->arena, &narrowed[i], list->identities.items[i].items[key]);
	}
	if (keys.count) {
		list->keys = keys;
		list->identities.items = narrowed;
	}
}

/* The first item with each value that the identity gives; if it gives none, with blank keys. */
static struct node *find_item(const struct ragged_list *list, const struct node *items,
			      const struct str_list *identity)
{
	bool is_blank = true;

	ARRAY_EACH(value, identity)
		is_blank = is_blank && !value->len;
	ITEM_EACH(item, items) {
		bool matches = true;

		for (size_t i = 0; matches && i < identity->count; i++) {
			const struct node *value = key_of(*item, list->keys.items[i]);

			if (is_blank || identity->items[i].len)
				matches = value && str_eq(node_text(value), identity->items[i]);
		}
		if (matches)
			return *item;
	}
	return NULL;
}

/* Here a blank value matches any, and keys beyond the values given are not looked at. */
static bool slot_matches(const struct ragged_list *list, const struct node *item,
			 const struct str_list *values)
{
	for (size_t i = 0; i < values->count; i++) {
		const struct node *value = key_of(item, list->keys.items[i]);
		bool any = list->keys.items[i].len && !values->items[i].len;

		if (!value || !(any || str_eq(node_text(value), values->items[i])))
			return false;
	}
	return true;
}

/*
 * Puts `item` in each slot that matches `values`, or at the end; a NULL `item` removes them.
 * With no values at all, everything else goes.
 */
static bool put_item(struct ragged_list *list, struct node *items, struct node *item,
		     const struct str_list *values)
{
	bool keyed = list->keys.items[0].len > 0, placed = false;
	bool skips_others = keyed && values->count && values->items[0].len;
	uint32_t kept = 0;

	for (uint32_t i = 0; values->count && i < items->len; i++) {
		struct node *old = items->items[i];

		if (merge_item_is_gone(old))
			continue;
		if (!skips_others &&
		    !node_expect(list->merge->step->diag, old, keyed ? NODE_MAP : NODE_SCALAR,
				 list->place->name))
			return false;
		if (slot_matches(list, old, values)) {
			placed = true;
			old = item;
		}
		if (old)
			items->items[kept++] = old;
	}
	items->len = kept;
	if (!placed && !node_is_null(item))
		node_add_item(list->arena, items, item);
	return true;
}

static bool merge_identity(struct ragged_list *list, struct node *result,
			   const struct str_list *identity, struct node_list *used)
{
	struct merge_place *place = list->place;
	struct step *step = list->merge->step;
	struct node *patch = find_item(list, place->patch, identity), *item;

	ARRAY_PUSH(list->arena, used, patch);
	if (!merge_items(list->merge, place, find_item(list, place->target, identity), patch,
			 &item))
		return false;
	if (merge_item_is_gone(item))
		return put_item(list, place->target, NULL, identity);
	for (size_t i = 0; node_is_map(item) && i < identity->count; i++)
		if (identity->items[i].len && !node_get(item, list->keys.items[i]))
			node_set_field(step, item, list->keys.items[i],
				       node_make_scalar(step, (struct located){identity->items[i]},
							TAG_NONE));
	return put_item(list, result, item, identity);
}

static bool restore_target_item(struct ragged_list *list, struct node *result, struct node *item)
{
	struct str_list values = {0};

	ARRAY_EACH(key, &list->keys) {
		const struct node *value = key_of(item, *key);

		if (key->len &&
		    !node_expect(list->merge->step->diag, item, NODE_MAP, list->place->name))
			return false;
		if (value)
			ARRAY_PUSH(list->arena, &values, node_text(value));
		else
			node_add_item(list->arena, result, item);
	}
	return (list->keys.count == 1 || put_item(list, result, NULL, &values)) &&
	       put_item(list, result, item, &values);
}

static struct str first_missing_key(const struct ragged_list *list, const struct node *item)
{
	ARRAY_EACH(key, &list->keys)
		if (key->len && !node_value(node_get(item, *key)).len)
			return *key;
	return STR("");
}

static bool holds(struct node *const *items, size_t count, const struct node *item)
{
	for (size_t i = 0; i < count; i++)
		if (items[i] == item)
			return true;
	return false;
}

static const struct node *first_with_missing_key(const struct ragged_list *list,
						 const struct node *items)
{
	ITEM_EACH(item, items)
		if (first_missing_key(list, *item).len && !merge_find_directive(*item))
			return *item;
	return NULL;
}

/* `culprit` is an item that lacks a key. Only the lack of every key costs the target items. */
static void warn_of_losses(const struct ragged_list *list, const struct node *culprit,
			   const struct node_list *used, size_t target_length,
			   const struct node *result)
{
	struct diag *diag = list->merge->step->diag;
	const struct merge_place *place = list->place;
	struct str key = first_missing_key(list, culprit);

	if (result->len < target_length && list->keys.count == 1) {
		warning_at(diag, "list-items-lost", node_pos(culprit),
			   "this item has no `%.*s`, so the merge drops items of `%.*s`",
			   STR_ARG(key), STR_ARG(place->name));
		diag_hint(diag, "give every item of the list its `%.*s`", STR_ARG(key));
		return;
	}
	ITEM_EACH(item, place->patch) {
		if (holds(used->items, used->count, *item) || merge_find_directive(*item))
			continue;
		warning_at(diag, "patch-item-dropped", node_pos(*item),
			   "the merge ignores this item of `%.*s`", STR_ARG(place->name));
		diag_hint(diag, "write `%.*s` in both the patch and the resource, or in neither",
			  STR_ARG(key));
	}
}

bool merge_ragged_list(struct merge *merge, struct merge_place *place, struct merge_rule rule,
		       struct node **merged)
{
	struct ragged_list list = {.merge = merge, .place = place, .arena = merge->step->arena};
	struct node *result = node_new(list.arena, NODE_LIST, node_pos(place->target));
	size_t target_length = place->target->len;
	struct node_list used = {0};

	for (size_t i = 0; i < rule.key_count; i++)
		ARRAY_PUSH(list.arena, &list.keys, rule.keys[i]);
	if (!list.keys.count)
		ARRAY_PUSH(list.arena, &list.keys, STR(""));
	collect_identities(&list, place->patch);
	collect_identities(&list, place->target);
	if (list.keys.count > 1)
		complete_identities(&list);
	drop_unused_keys(&list);

	const struct node *culprit = first_with_missing_key(&list, place->patch);

	if (!culprit)
		culprit = first_with_missing_key(&list, place->target);
	ARRAY_EACH(identity, &list.identities)
		if (!merge_identity(&list, result, identity, &used))
			return false;
	ITEM_EACH(item, place->target)
		if (!restore_target_item(&list, result, *item))
			return false;
	if (culprit)
		warn_of_losses(&list, culprit, &used, target_length, result);
	result->writer = merge->step->id;
	*merged = result;
	return true;
}
