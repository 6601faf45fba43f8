/* The functions of lists, and of lists taken as sets. */
#include <stdlib.h>

#include "kube/cel/functions.h"

enum { FROM_START, FROM_END };

/* Appends the items of `list` that `items` does not have yet. Returns `list`, or a fault. */
static struct cel_value append_new(struct cel_run *run, struct cel_values *items,
				   struct cel_value list)
{
	for (size_t i = 0; i < list.collection.count; i++) {
		struct cel_value item = cel_item(run, list, i);
		struct cel_value found = cel_list_has(run, cel_list(items), item);

		if (cel_is_fault(item) || cel_is_fault(found))
			return cel_unknown();
		if (!found.truth)
			ARRAY_PUSH(run->arena, items, item);
	}
	return list;
}

/* On the left, a list of type `set` makes this a union. One of type `map` would merge by key. */
static struct cel_value concatenate(const struct cel_call *call)
{
	struct cel_value left = call->args[0], right = call->args[1];
	bool is_set = left.collection.list_type == LIST_SET;
	struct cel_values items = {0};

	if (!right.collection.count)
		return left;
	if (left.collection.list_type == LIST_KEYED ||
	    cel_is_fault(cel_append_items(call->run, &items, left)) ||
	    cel_is_fault((is_set ? append_new : cel_append_items)(call->run, &items, right)))
		return cel_unknown();

	struct cel_value sum = cel_list(&items);

	sum.collection.list_type = left.collection.list_type;
	return sum;
}

static struct cel_value distinct(const struct cel_call *call)
{
	struct cel_values items = {0};

	return cel_is_fault(append_new(call->run, &items, call->args[0])) ? cel_unknown()
									  : cel_list(&items);
}

static struct cel_value index_of(const struct cel_call *call)
{
	size_t count = call->args[0].collection.count;

	for (size_t step = 0; step < count; step++) {
		size_t i = call->variant == FROM_END ? count - 1 - step : step;
		struct cel_value same =
			cel_equal(call->run, cel_item(call->run, call->args[0], i), call->args[1]);

		if (!cel_is(same, false))
			return cel_is_fault(same) ? same : cel_int((int64_t)i);
	}
	return cel_int(-1);
}

static struct cel_value end_item(const struct cel_call *call)
{
	size_t count = call->args[0].collection.count;
	size_t index = call->variant == FROM_END ? count - 1 : 0;

	return count ? cel_some(call->run, cel_item(call->run, call->args[0], index)) : cel_none();
}

static struct cel_value compare(struct cel_run *run, struct cel_value a, struct cel_value b)
{
	if (a.kind == CEL_STRING || a.kind == CEL_BYTES)
		cel_spend(run, a.text.len / CEL_BYTES_PER_COST);
	return cel_compare(a, b);
}

static struct cel_value is_sorted(const struct cel_call *call)
{
	for (size_t i = 1; i < call->args[0].collection.count; i++) {
		struct cel_value before = cel_item(call->run, call->args[0], i - 1);
		struct cel_value order =
			compare(call->run, before, cel_item(call->run, call->args[0], i));

		if (cel_is_fault(order) || order.integer > 0)
			return cel_is_fault(order) ? cel_unknown() : cel_bool(false);
	}
	return cel_bool(true);
}

/* The variant is the order that makes an item the new extreme. */
static struct cel_value extreme(const struct cel_call *call)
{
	struct cel_value best = cel_error("it takes the minimum or maximum of an empty list");

	for (size_t i = 0; i < call->args[0].collection.count; i++) {
		struct cel_value item = cel_item(call->run, call->args[0], i);
		struct cel_value order =
			i ? compare(call->run, item, best) : cel_int(call->variant);

		if (cel_is_fault(order))
			return cel_unknown();
		if (order.integer == call->variant)
			best = item;
	}
	return best;
}

/* The sum of an empty list is the int 0, which compares like the zero of any kind of number. */
static struct cel_value sum(const struct cel_call *call)
{
	struct cel_value total = cel_int(0);

	for (size_t i = 0; i < call->args[0].collection.count && !cel_is_fault(total); i++) {
		struct cel_value item = cel_item(call->run, call->args[0], i);

		total = i ? cel_add(total, item) : item;
	}
	return total;
}

static struct cel_value slice(const struct cel_call *call)
{
	int64_t start = call->args[1].integer, end = call->args[2].integer;
	struct cel_values items = {0};

	if (start < 0 || start > end || end > call->args[0].collection.count)
		return cel_error("a slice is outside its list");
	for (int64_t i = start; i < end && call->run->budget; i++)
		ARRAY_PUSH(call->run->arena, &items, cel_item(call->run, call->args[0], (size_t)i));
	return cel_list(&items);
}

static struct cel_value reverse(const struct cel_call *call)
{
	struct cel_values items = {0};

	for (size_t i = call->args[0].collection.count; i > 0 && call->run->budget; i--)
		ARRAY_PUSH(call->run->arena, &items, cel_item(call->run, call->args[0], i - 1));
	return cel_list(&items);
}

static bool append_flattened(struct cel_run *run, struct cel_values *items, struct cel_value list,
			     int64_t depth)
{
	for (size_t i = 0; i < list.collection.count; i++) {
		struct cel_value item = cel_item(run, list, i);

		if (cel_is_fault(item))
			return false;
		if (item.kind != CEL_LIST || !depth)
			ARRAY_PUSH(run->arena, items, item);
		else if (!append_flattened(run, items, item, depth - 1))
			return false;
	}
	return true;
}

static struct cel_value flatten(const struct cel_call *call)
{
	int64_t depth = call->count > 1 ? call->args[1].integer : 1;
	struct cel_values items = {0};

	if (depth < 0)
		return cel_error("a list is flattened to a negative depth");
	return append_flattened(call->run, &items, call->args[0], depth) ? cel_list(&items)
									 : cel_unknown();
}

static struct cel_value range(const struct cel_call *call)
{
	struct cel_values items = {0};

	for (int64_t i = 0; i < call->args[0].integer && cel_spend(call->run, 1); i++)
		ARRAY_PUSH(call->run->arena, &items, cel_int(i));
	return cel_list(&items);
}

static struct cel_value unwrap(const struct cel_call *call)
{
	struct cel_values items = {0};

	for (size_t i = 0; i < call->args[0].collection.count; i++) {
		struct cel_value item = cel_item(call->run, call->args[0], i);

		if (item.kind != CEL_OPTIONAL)
			return cel_unknown();
		if (item.present)
			ARRAY_PUSH(call->run->arena, &items, *item.present);
	}
	return cel_list(&items);
}

struct keyed_item {
	const struct cel_value *item, *key;
};

static int by_key_then_place(const void *left, const void *right)
{
	const struct keyed_item *a = left, *b = right;
	int64_t order = cel_compare(*a->key, *b->key).integer;

	return order ? (int)order : (a->item > b->item) - (a->item < b->item);
}

struct cel_value cel_sort_by_keys(struct cel_run *run, struct cel_values *pairs)
{
	enum { COMPARISONS_PER_ITEM = 10 };
	size_t count = pairs->count / 2;
	struct keyed_item *order = ARENA_NEW_ARRAY(run->arena, struct keyed_item, count + 1);
	struct cel_values sorted = {0};

	for (size_t i = 0; i < count; i++) {
		order[i] = (struct keyed_item){&pairs->items[2 * i], &pairs->items[2 * i + 1]};
		if (cel_is_fault(compare(run, *order[i].key, *order[0].key)) ||
		    !cel_spend(run, COMPARISONS_PER_ITEM))
			return cel_unknown();
	}
	qsort(order, count, sizeof(*order), by_key_then_place);
	for (size_t i = 0; i < count; i++)
		ARRAY_PUSH(run->arena, &sorted, *order[i].item);
	return cel_list(&sorted);
}

static struct cel_value sort(const struct cel_call *call)
{
	struct cel_values pairs = {0};

	for (size_t i = 0; i < call->args[0].collection.count && call->run->budget; i++) {
		struct cel_value item = cel_item(call->run, call->args[0], i);

		ARRAY_PUSH(call->run->arena, &pairs, item);
		ARRAY_PUSH(call->run->arena, &pairs, item);
	}
	return cel_sort_by_keys(call->run, &pairs);
}

/* Whether `list` has any item of `wanted`, if `any` is set, or else all of them. */
static struct cel_value has_items(struct cel_run *run, struct cel_value list,
				  struct cel_value wanted, bool any)
{
	struct cel_value result = cel_bool(!any);

	for (size_t i = 0; i < wanted.collection.count && !cel_is(result, any) && run->budget;
	     i++) {
		struct cel_value item = cel_item(run, wanted, i);
		struct cel_reads at_item = run->reads;

		result = cel_either(result, cel_list_has(run, list, item), any);
		run->reads = at_item;
	}
	return result;
}

static struct cel_value set_has(const struct cel_call *call)
{
	return has_items(call->run, call->args[0], call->args[1], call->variant);
}

static struct cel_value sets_are_equivalent(const struct cel_call *call)
{
	struct cel_value forward = has_items(call->run, call->args[0], call->args[1], false);

	if (cel_is(forward, false))
		return forward;
	return cel_either(forward, has_items(call->run, call->args[1], call->args[0], false),
			  false);
}

const struct cel_function cel_list_functions[] = {
	{STR_INIT("+"), "ll", concatenate},
	{STR_INIT("indexOf"), ".l*", index_of, FROM_START},
	{STR_INIT("lastIndexOf"), ".l*", index_of, FROM_END},
	{STR_INIT("first"), ".l", end_item, FROM_START},
	{STR_INIT("last"), ".l", end_item, FROM_END},
	{STR_INIT("isSorted"), ".l", is_sorted},
	{STR_INIT("min"), ".l", extreme, -1},
	{STR_INIT("max"), ".l", extreme, 1},
	{STR_INIT("sum"), ".l", sum},
	{STR_INIT("distinct"), ".l", distinct},
	{STR_INIT("slice"), ".lii", slice},
	{STR_INIT("reverse"), ".l", reverse},
	{STR_INIT("flatten"), ".l", flatten},
	{STR_INIT("flatten"), ".li", flatten},
	{STR_INIT("sort"), ".l", sort},
	{STR_INIT("lists.range"), "i", range},
	{STR_INIT("unwrapOpt"), ".l", unwrap},
	{STR_INIT("optional.unwrap"), "l", unwrap},
	{STR_INIT("sets.contains"), "ll", set_has, false},
	{STR_INIT("sets.intersects"), "ll", set_has, true},
	{STR_INIT("sets.equivalent"), "ll", sets_are_equivalent},
	{.call = NULL},
};
