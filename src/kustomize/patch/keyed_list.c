#include "kustomize/patch/keyed_list.h"

#include "kustomize/patch/merge_walk.h"
#include "yaml/edit/edit.h"

/* Positions in the list. With NULL `items`, it stands for all positions below `count`. */
struct positions {
	ARRAY_MEMBERS(uint32_t);
};

static void index_item(struct keyed_list *keyed, uint32_t position)
{
	struct arena *arena = keyed->step->arena;
	const struct node *item = keyed->list->items[position];
	void **known = map_slot(arena, &keyed->by_first_value,
				node_text(item_key(item, keyed->keys.items[0])));

	if (!*known)
		*known = ARENA_NEW(arena, struct positions);

	struct positions *positions = *known;

	ARRAY_PUSH(arena, positions, position);
	keyed->may_hold_deleted |= merge_item_is_deleted(item);
	/* A map or list among scalars is an error, which only a scan of all items finds. */
	if (!keyed->keys.items[0].len && !node_is_scalar(item))
		keyed->indexed = false;
}

void keyed_list_open(struct keyed_list *keyed)
{
	for (uint32_t i = 0; i < list_length(keyed->list); i++)
		index_item(keyed, i);
}

void keyed_list_close(struct keyed_list *keyed)
{
	uint32_t kept = 0;

	ITEM_EACH(item, keyed->list)
		if (*item)
			keyed->list->items[kept++] = *item;
	keyed->list->len = kept;
}

/* The positions of the items that may have `first_value`. For "", that is all of them. */
static struct positions candidates_for(const struct keyed_list *keyed, struct str first_value)
{
	if (!keyed->indexed || !first_value.len)
		return (struct positions){.count = list_length(keyed->list)};

	const struct positions *positions = map_get(&keyed->by_first_value, first_value);

	return positions ? *positions : (struct positions){0};
}

static struct node **candidate(const struct keyed_list *keyed, struct positions candidates,
			       size_t at)
{
	return &keyed->list->items[candidates.items ? candidates.items[at] : at];
}

struct node *keyed_list_find(const struct keyed_list *keyed, const struct str_list *values)
{
	struct positions candidates = candidates_for(keyed, values->items[0]);
	bool is_blank = true;

	ARRAY_EACH(value, values)
		is_blank = is_blank && !value->len;
	for (size_t at = 0; at < candidates.count; at++) {
		struct node *item = *candidate(keyed, candidates, at);
		bool matches = true;

		for (size_t i = 0; matches && i < values->count; i++) {
			const struct node *value = item_key(item, keyed->keys.items[i]);

			if (is_blank || values->items[i].len)
				matches = value && str_eq(node_text(value), values->items[i]);
		}
		if (matches)
			return item;
	}
	return NULL;
}

void keyed_list_append(struct keyed_list *keyed, struct node *item)
{
	node_add_item(keyed->step->arena, keyed->list, item);
	index_item(keyed, keyed->list->len - 1);
}

/* If there are fewer values than keys, the remaining keys are ignored. */
static bool item_matches(const struct keyed_list *keyed, const struct node *item,
			 const struct str_list *values)
{
	for (size_t i = 0; i < values->count; i++) {
		const struct node *value = item_key(item, keyed->keys.items[i]);
		bool any = keyed->keys.items[i].len && !values->items[i].len;

		if (!value || !(any || str_eq(node_text(value), values->items[i])))
			return false;
	}
	return true;
}

static bool replace_matches(struct keyed_list *keyed, struct node *item,
			    const struct str_list *values, bool *replaced)
{
	struct positions candidates =
		candidates_for(keyed, keyed->may_hold_deleted ? STR("") : values->items[0]);
	bool has_keys = keyed->keys.items[0].len > 0;
	bool skips_others = has_keys && values->items[0].len;

	for (size_t at = 0; at < candidates.count; at++) {
		struct node **existing = candidate(keyed, candidates, at);

		if (merge_item_is_deleted(*existing)) {
			*existing = NULL;
		} else if (!skips_others &&
			   !node_expect(keyed->step->diag, *existing,
					has_keys ? NODE_MAP : NODE_SCALAR, keyed->name)) {
			return false;
		} else if (item_matches(keyed, *existing, values)) {
			*existing = item;
			*replaced = true;
		}
	}
	keyed->may_hold_deleted = *replaced && item && merge_item_is_deleted(item);
	return true;
}

bool keyed_list_put(struct keyed_list *keyed, struct node *item, const struct str_list *values)
{
	bool replaced = false;

	if (!values->count) {
		keyed->list->len = 0;
		keyed->by_first_value = (struct map){0};
	} else if (!replace_matches(keyed, item, values, &replaced)) {
		return false;
	}
	if (!replaced && !node_is_null(item))
		keyed_list_append(keyed, item);
	return true;
}
