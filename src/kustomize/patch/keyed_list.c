#include "kustomize/patch/keyed_list.h"

#include "kustomize/patch/merge_walk.h"
#include "yaml/edit/edit.h"

struct positions {
	ARRAY_MEMBERS(uint32_t);
};

/* The positions worth trying: those listed, or else the first `count`. */
struct candidates {
	const uint32_t *listed;
	size_t count;
};

static void index_slot(struct slots *slots, uint32_t position)
{
	struct arena *arena = slots->step->arena;
	const struct node *item = slots->list->items[position];
	void **known = map_slot(arena, &slots->by_first_value,
				node_text(item_key(item, slots->keys.items[0])));

	if (!*known)
		*known = ARENA_NEW(arena, struct positions);

	struct positions *positions = *known;

	ARRAY_PUSH(arena, positions, position);
	slots->may_hold_gone |= merge_item_is_gone(item);
	/* Among scalars, only a scan comes upon the item that does not belong. */
	if (!slots->keys.items[0].len && !node_is_scalar(item))
		slots->indexed = false;
}

void slots_open(struct slots *slots)
{
	for (uint32_t i = 0; node_is_list(slots->list) && i < slots->list->len; i++)
		index_slot(slots, i);
}

void slots_close(struct slots *slots)
{
	uint32_t kept = 0;

	ITEM_EACH(item, slots->list)
		if (*item)
			slots->list->items[kept++] = *item;
	slots->list->len = kept;
}

static struct candidates all_slots(const struct slots *slots)
{
	return (struct candidates){NULL, node_is_list(slots->list) ? slots->list->len : 0};
}

static struct candidates candidates_for(const struct slots *slots, struct str first_value)
{
	if (!slots->indexed || !first_value.len)
		return all_slots(slots);

	const struct positions *positions = map_get(&slots->by_first_value, first_value);

	return positions ? (struct candidates){positions->items, positions->count}
			 : (struct candidates){0};
}

static struct node **candidate(const struct slots *slots, struct candidates candidates, size_t at)
{
	return &slots->list->items[candidates.listed ? candidates.listed[at] : at];
}

struct node *slots_find(const struct slots *slots, const struct str_list *values)
{
	struct candidates candidates = candidates_for(slots, values->items[0]);
	bool is_blank = true;

	ARRAY_EACH(value, values)
		is_blank = is_blank && !value->len;
	for (size_t at = 0; at < candidates.count; at++) {
		struct node *item = *candidate(slots, candidates, at);
		bool matches = true;

		for (size_t i = 0; matches && i < values->count; i++) {
			const struct node *value = item_key(item, slots->keys.items[i]);

			if (is_blank || values->items[i].len)
				matches = value && str_eq(node_text(value), values->items[i]);
		}
		if (matches)
			return item;
	}
	return NULL;
}

void slots_append(struct slots *slots, struct node *item)
{
	node_add_item(slots->step->arena, slots->list, item);
	index_slot(slots, slots->list->len - 1);
}

/* Keys beyond the values given are not looked at. */
static bool slot_matches(const struct slots *slots, const struct node *item,
			 const struct str_list *values)
{
	for (size_t i = 0; i < values->count; i++) {
		const struct node *value = item_key(item, slots->keys.items[i]);
		bool any = slots->keys.items[i].len && !values->items[i].len;

		if (!value || !(any || str_eq(node_text(value), values->items[i])))
			return false;
	}
	return true;
}

static bool replace_matches(struct slots *slots, struct node *item, const struct str_list *values,
			    bool *placed)
{
	struct candidates candidates =
		slots->may_hold_gone ? all_slots(slots) : candidates_for(slots, values->items[0]);
	bool keyed = slots->keys.items[0].len > 0;
	bool skips_others = keyed && values->items[0].len;

	for (size_t at = 0; at < candidates.count; at++) {
		struct node **slot = candidate(slots, candidates, at);

		if (merge_item_is_gone(*slot)) {
			*slot = NULL;
		} else if (!skips_others &&
			   !node_expect(slots->step->diag, *slot, keyed ? NODE_MAP : NODE_SCALAR,
					slots->name)) {
			return false;
		} else if (slot_matches(slots, *slot, values)) {
			*slot = item;
			*placed = true;
		}
	}
	slots->may_hold_gone = *placed && item && merge_item_is_gone(item);
	return true;
}

bool slots_put(struct slots *slots, struct node *item, const struct str_list *values)
{
	bool placed = false;

	if (!values->count) {
		slots->list->len = 0;
		slots->by_first_value = (struct map){0};
	} else if (!replace_matches(slots, item, values, &placed)) {
		return false;
	}
	if (!placed && !node_is_null(item))
		slots_append(slots, item);
	return true;
}
