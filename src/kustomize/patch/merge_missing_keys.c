/*
 * Merges keyed lists in which some items lack a key. Kustomize then drops or repeats items, in ways
 * that follow from how it looks them up and puts them back; this file reproduces that, and warns.
 * An item is compared only with those that could share its value for the first key.
 * Upstream: kyaml/yaml/walk/associative_sequence.go.
 */
#include "kustomize/patch/keyed_list.h"
#include "kustomize/patch/merge_walk.h"

/* In a list of scalars the one key is "", and stands for the item itself. */
struct missing_keys_merge {
	struct merge *merge;
	struct merge_pair *pair;
	struct arena *arena;
	struct str_list keys;
	ARRAY_OF(struct str_list) identities; /* the values of `keys`; "" where one is missing */
	struct map seen_identities;
	struct keyed_list target, own_patch, result;
	struct keyed_list *patch; /* `own_patch`, or `target` if both are the same node */
	struct map used; /* the addresses of the patch's items that took part */
	struct map removed; /* by the first key, the items that the patch deletes or replaces */
};

static void collect_identities(struct missing_keys_merge *list, const struct node *items)
{
	ITEM_EACH(item, items) {
		struct str_list identity = {0};

		ARRAY_EACH(key, &list->keys)
			ARRAY_PUSH(list->arena, &identity,
				   key->len ? node_value(node_get(*item, *key)) : node_text(*item));
		if (map_add_key(list->arena, &list->seen_identities,
				str_join(list->arena, &identity, STR("\0"))))
			ARRAY_PUSH(list->arena, &list->identities, identity);
	}
}

/* Whether two identities agree in some key, if only by both lacking it, and conflict in none. */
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

static bool any_lacks_first_key(const struct missing_keys_merge *list)
{
	ARRAY_EACH(identity, &list->identities)
		if (!identity->items[0].len)
			return true;
	return false;
}

struct identity_group {
	ARRAY_MEMBERS(struct str_list *);
};

/* `one` and each identity that is compatible with it fill in each other's missing values. */
static void complete_identity(struct arena *arena, struct str_list *one,
			      const struct identity_group *group)
{
	struct str_list before = *one;

	ARRAY_EACH(other, group) {
		struct str_list both = {0};

		if (!are_compatible(&before, *other))
			continue;
		for (size_t i = 0; i < before.count; i++)
			ARRAY_PUSH(arena, &both,
				   before.items[i].len ? before.items[i] : (*other)->items[i]);
		*one = **other = both;
	}
}

static void complete_identities(struct missing_keys_merge *list)
{
	bool by_first_key = !any_lacks_first_key(list);
	struct map groups = {0};

	ARRAY_EACH(one, &list->identities) {
		void **known =
			map_slot(list->arena, &groups, by_first_key ? one->items[0] : STR(""));

		if (!*known)
			*known = ARENA_NEW(list->arena, struct identity_group);

		struct identity_group *group = *known;

		ARRAY_PUSH(list->arena, group, one);
	}
	ARRAY_EACH(one, &list->identities)
		complete_identity(list->arena, one,
				  map_get(&groups, by_first_key ? one->items[0] : STR("")));
}

static bool is_in_use(const struct missing_keys_merge *list, size_t key)
{
	ARRAY_EACH(identity, &list->identities)
		if (identity->items[key].len)
			return true;
	return false;
}

/* Forgets the keys that no item has, unless that is all of them. */
static void drop_unused_keys(struct missing_keys_merge *list)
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

static bool merge_identity(struct missing_keys_merge *list, const struct str_list *identity)
{
	struct step *step = list->merge->step;
	struct node *patch = keyed_list_find(list->patch, identity), *item;
	struct node *target = keyed_list_find(&list->target, identity);

	map_put_by_address(list->arena, &list->used, patch, patch);
	if (!merge_items(list->merge, list->pair, target, patch, &item))
		return false;
	if (target && item != target)
		map_put(list->arena, &list->removed, identity->items[0], target);
	if (merge_item_is_deleted(item))
		return keyed_list_put(&list->target, NULL, identity);
	for (size_t i = 0; node_is_map(item) && i < identity->count; i++)
		if (identity->items[i].len && !node_get(item, list->keys.items[i]))
			node_set_field(step, item, list->keys.items[i],
				       node_make_scalar(step, (struct located){identity->items[i]},
							TAG_NONE));
	return keyed_list_put(&list->result, item, identity);
}

static bool restore_target_item(struct missing_keys_merge *list, struct node *item)
{
	struct str_list values = {0};

	ARRAY_EACH(key, &list->keys) {
		const struct node *value = item_key(item, *key);

		if (key->len &&
		    !node_expect(list->merge->step->diag, item, NODE_MAP, list->pair->name))
			return false;
		if (value)
			ARRAY_PUSH(list->arena, &values, node_text(value));
		else
			keyed_list_append(&list->result, item);
	}
	return (list->keys.count == 1 || keyed_list_put(&list->result, NULL, &values)) &&
	       keyed_list_put(&list->result, item, &values);
}

static struct str first_missing_key(const struct missing_keys_merge *list, const struct node *item)
{
	ARRAY_EACH(key, &list->keys)
		if (key->len && !node_value(node_get(item, *key)).len)
			return *key;
	return STR("");
}

static const struct node *first_with_missing_key(const struct missing_keys_merge *list,
						 const struct node *items)
{
	ITEM_EACH(item, items)
		if (first_missing_key(list, *item).len && !merge_find_directive(*item))
			return *item;
	return NULL;
}

/* `incomplete` is an item that lacks a key. The target loses items only if that is the only key. */
static void warn_of_losses(const struct missing_keys_merge *list, const struct node *incomplete,
			   size_t target_length)
{
	struct diag *diag = list->merge->step->diag;
	const struct merge_pair *pair = list->pair;
	struct str key = first_missing_key(list, incomplete);

	if (list->result.list->len < target_length && list->keys.count == 1) {
		warning_at(diag, "list-items-lost", node_pos(incomplete),
			   "this item has no `%.*s`, so the merge drops items of `%.*s`",
			   STR_ARG(key), STR_ARG(pair->name));
		diag_hint(diag, "give every item of the list its `%.*s`", STR_ARG(key));
		return;
	}
	ITEM_EACH(item, pair->patch) {
		if (map_get_by_address(&list->used, *item) || merge_find_directive(*item))
			continue;
		warning_at(diag, "patch-item-dropped", node_pos(*item),
			   "the merge ignores this item of `%.*s`", STR_ARG(pair->name));
		diag_hint(diag, "write `%.*s` in both the patch and the resource, or in neither",
			  STR_ARG(key));
	}
}

/* Reports each of the target's former `items` that gave way to another with the same first key. */
static void report_dropped_items(const struct missing_keys_merge *list,
				 const struct node_list *items)
{
	struct map kept = {0}, by_first_key = {0};
	struct str key = list->keys.items[0];

	ITEM_EACH(item, list->result.list) {
		map_put_by_address(list->arena, &kept, *item, *item);
		map_put(list->arena, &by_first_key, node_value(node_get(*item, key)), *item);
	}
	ARRAY_EACH(item, items) {
		struct str value = node_value(node_get(*item, key));
		struct dropped_item dropped = {*item, map_get(&by_first_key, value), key};

		if (!value.len || !dropped.kept || map_get_by_address(&kept, *item) ||
		    map_get(&list->removed, value))
			continue;

		struct str own = first_missing_key(list, *item);
		struct str other = first_missing_key(list, dropped.kept);

		if (!str_eq(own, other))
			dropped.lacked_key = str_or(own, other);
		merge_report_dropped_item(list->merge, list->pair, &dropped);
	}
}

/*
 * An identity that lacks the first of several keys can merge two items that differ in that key. An
 * item's value for it can then change, so such lists are not indexed.
 */
static void open_lists(struct missing_keys_merge *list, struct node *result)
{
	const struct merge_pair *pair = list->pair;
	struct keyed_list keyed = {.step = list->merge->step,
				   .name = pair->name,
				   .keys = list->keys,
				   .indexed = list->keys.count == 1 || !any_lacks_first_key(list)};

	list->target = list->own_patch = list->result = keyed;
	list->target.list = pair->target;
	list->own_patch.list = pair->patch;
	list->result.list = result;
	list->patch = pair->patch == pair->target ? &list->target : &list->own_patch;
	keyed_list_open(&list->target);
	if (list->patch != &list->target)
		keyed_list_open(list->patch);
}

static bool merge_all(struct missing_keys_merge *list)
{
	ARRAY_EACH(identity, &list->identities)
		if (!merge_identity(list, identity))
			return false;
	keyed_list_close(&list->target);
	ITEM_EACH(item, list->target.list)
		if (!restore_target_item(list, *item))
			return false;
	keyed_list_close(&list->result);
	return true;
}

bool merge_list_missing_keys(struct merge *merge, struct merge_pair *pair, struct merge_rule rule,
			     struct node **merged)
{
	struct missing_keys_merge list = {
		.merge = merge, .pair = pair, .arena = merge->step->arena};
	struct node *result = node_new(list.arena, NODE_LIST, node_pos(pair->target));
	size_t length = pair->target->len;
	struct node_list before = {
		arena_copy(list.arena, pair->target->items, length * sizeof(struct node *)),
		length};

	for (size_t i = 0; i < rule.key_count; i++)
		ARRAY_PUSH(list.arena, &list.keys, rule.keys[i]);
	if (!list.keys.count)
		ARRAY_PUSH(list.arena, &list.keys, STR(""));
	collect_identities(&list, pair->patch);
	collect_identities(&list, pair->target);
	if (list.keys.count > 1)
		complete_identities(&list);
	drop_unused_keys(&list);

	const struct node *incomplete = first_with_missing_key(&list, pair->patch);

	if (!incomplete)
		incomplete = first_with_missing_key(&list, pair->target);
	open_lists(&list, result);
	if (!merge_all(&list))
		return false;
	if (incomplete)
		warn_of_losses(&list, incomplete, length);
	if (list.keys.count > 1)
		report_dropped_items(&list, &before);
	result->writer = merge->step->id;
	*merged = result;
	return true;
}
