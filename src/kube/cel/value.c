/* Equality and order. */
#include "kube/cel/value.h"

#include <math.h>

#include "kube/cel/functions.h"

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

struct cel_value cel_some(struct cel_run *run, struct cel_value value)
{
	if (cel_is_fault(value))
		return value;
	return (struct cel_value){CEL_OPTIONAL,
				  .present = arena_copy(run->arena, &value, sizeof(value))};
}

struct cel_value cel_either(struct cel_value a, struct cel_value b, bool decisive)
{
	if (cel_is(a, decisive) || cel_is(b, decisive))
		return cel_bool(decisive);
	if ((a.kind != CEL_BOOL && a.kind != CEL_ERROR) ||
	    (b.kind != CEL_BOOL && b.kind != CEL_ERROR))
		return cel_unknown();
	return a.kind == CEL_ERROR ? a : b;
}

static bool is_number(struct cel_value value)
{
	return value.kind == CEL_INT || value.kind == CEL_UINT || value.kind == CEL_DOUBLE;
}

static double as_double(struct cel_value number)
{
	if (number.kind == CEL_DOUBLE)
		return number.real;
	return number.kind == CEL_INT ? (double)number.integer : (double)number.natural;
}

static struct cel_value compare_numbers(struct cel_value a, struct cel_value b)
{
	if (a.kind == CEL_DOUBLE || b.kind == CEL_DOUBLE)
		return isnan(as_double(a)) || isnan(as_double(b))
			       ? cel_error("NaN has no order")
			       : cel_int(ORDER(as_double(a), as_double(b)));

	bool a_is_negative = a.kind == CEL_INT && a.integer < 0;
	bool b_is_negative = b.kind == CEL_INT && b.integer < 0;

	/* Two negative numbers are in the same order as their bits are. */
	return cel_int(a_is_negative == b_is_negative ? ORDER(a.natural, b.natural)
						      : b_is_negative - a_is_negative);
}

struct cel_value cel_compare(struct cel_value a, struct cel_value b)
{
	if (is_number(a) && is_number(b))
		return compare_numbers(a, b);
	if (a.kind != b.kind)
		return cel_unknown();
	switch (a.kind) {
	case CEL_BOOL:
		return cel_int(a.truth - b.truth);
	case CEL_STRING:
	case CEL_BYTES:
		return cel_int(ORDER(str_compare(a.text, b.text), 0));
	case CEL_DURATION:
		return cel_int(ORDER(a.integer, b.integer));
	case CEL_TIMESTAMP:
		return cel_int(a.timestamp.seconds == b.timestamp.seconds
				       ? ORDER(a.timestamp.nanos, b.timestamp.nanos)
				       : ORDER(a.timestamp.seconds, b.timestamp.seconds));
	case CEL_QUANTITY:
		return a.quantity.is_approximate || b.quantity.is_approximate
			       ? cel_unknown()
			       : cel_int(quantity_compare(a.quantity, b.quantity));
	case CEL_SEMVER:
		return cel_int(cel_compare_versions(a.text, b.text));
	default:
		return cel_unknown();
	}
}

struct cel_value cel_list_has(struct cel_run *run, struct cel_value list, struct cel_value wanted)
{
	struct cel_value found = cel_bool(false);

	for (size_t i = 0; i < list.collection.count && !cel_is(found, true) && run->budget; i++)
		found = cel_either(found, cel_equal(run, wanted, cel_item(run, list, i)), true);
	return found;
}

/* A list of type `set` or `map` on the left equals any list with its items in another order. */
static struct cel_value lists_equal(struct cel_run *run, struct cel_value a, struct cel_value b)
{
	struct cel_value equal = cel_bool(a.collection.count == b.collection.count);

	for (size_t i = 0; i < a.collection.count && !cel_is(equal, false) && run->budget; i++) {
		struct cel_value item = cel_item(run, b, i);

		equal = cel_either(equal,
				   a.collection.list_type == LIST_ORDERED
					   ? cel_equal(run, cel_item(run, a, i), item)
					   : cel_list_has(run, a, item),
				   false);
	}
	return equal;
}

static struct cel_value maps_equal(struct cel_run *run, struct cel_value a, struct cel_value b)
{
	struct cel_value equal = cel_bool(a.collection.count == b.collection.count);

	if (cel_is(equal, false) && run->input->omits_defaults)
		return cel_unknown();
	for (size_t i = 0; i < a.collection.count && !cel_is(equal, false) && run->budget; i++) {
		struct cel_value key = cel_key(run, a, i);

		equal = cel_either(equal,
				   cel_equal(run, cel_lookup(run, a, key), cel_lookup(run, b, key)),
				   false);
	}
	return equal;
}

static struct cel_value equal_by_order(struct cel_value a, struct cel_value b)
{
	struct cel_value order = cel_compare(a, b);

	return order.kind == CEL_UNKNOWN ? order
					 : cel_bool(order.kind == CEL_INT && !order.integer);
}

struct cel_value cel_equal(struct cel_run *run, struct cel_value a, struct cel_value b)
{
	if (!cel_spend(run, 1) || a.kind == CEL_UNKNOWN || b.kind == CEL_UNKNOWN)
		return cel_unknown();
	if (a.kind == CEL_ERROR || b.kind == CEL_ERROR)
		return a.kind == CEL_ERROR ? a : b;
	if (a.kind != b.kind)
		return is_number(a) && is_number(b) ? equal_by_order(a, b) : cel_bool(false);
	switch (a.kind) {
	case CEL_NULL:
		return cel_bool(true);
	case CEL_STRING:
	case CEL_BYTES:
	case CEL_FORMAT:
		cel_spend(run, a.text.len == b.text.len ? a.text.len / CEL_BYTES_PER_COST : 0);
		return cel_bool(str_eq(a.text, b.text));
	case CEL_LIST:
		return lists_equal(run, a, b);
	case CEL_MAP:
		return maps_equal(run, a, b);
	case CEL_OPTIONAL:
		return a.present && b.present ? cel_equal(run, *a.present, *b.present)
					      : cel_bool(a.present == b.present);
	case CEL_TYPE:
		return cel_bool(a.type == b.type);
	case CEL_IP:
	case CEL_CIDR:
		return cel_bool(memcmp(&a.cidr, &b.cidr, sizeof(a.cidr)) == 0);
	case CEL_URL:
		/* Two spellings may be the same URL to a server. */
		return str_eq(a.text, b.text) ? cel_bool(true) : cel_unknown();
	default:
		return equal_by_order(a, b);
	}
}
