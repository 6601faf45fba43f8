/* The functions of a Kubernetes quantity. */
#include "kube/cel/functions.h"

/*
 * To a server, `1000m`, `1.0` and `1Pi` are not integers, because of how it stores them. So a whole
 * amount is known to be one only if it is small, and is spelled without a fraction.
 */
#define LARGEST_SURE_INTEGER INT64_C(9999999999999)

static bool is_spelled_whole(struct str text)
{
	for (size_t i = 0; i < text.len; i++)
		if (str_has_char(i ? STR(".num-") : STR(".num"), text.ptr[i]))
			return false;
	return true;
}

static struct cel_value to_quantity(const struct cel_call *call)
{
	struct cel_value value = {CEL_QUANTITY,
				  .is_spelled_whole = is_spelled_whole(call->args[0].text)};

	return quantity_parse(call->args[0].text, &value.quantity)
		       ? value
		       : cel_error("a string is not a quantity");
}

static struct cel_value is_quantity(const struct cel_call *call)
{
	return cel_bool(!cel_is_fault(to_quantity(call)));
}

static struct cel_value sign(const struct cel_call *call)
{
	return cel_int(quantity_compare(call->args[0].quantity, (struct quantity){0}));
}

/* The variant is the sign of the second argument. */
static struct cel_value add(const struct cel_call *call)
{
	struct cel_value sum = call->args[0];
	struct quantity other = call->args[1].kind == CEL_INT
					? (struct quantity){call->args[1].integer}
					: call->args[1].quantity;

	if (__builtin_mul_overflow(other.units, call->variant, &other.units))
		return cel_unknown();
	other.nanos *= call->variant;
	sum.quantity = quantity_add(sum.quantity, other);
	sum.is_spelled_whole &= call->args[1].kind == CEL_INT || call->args[1].is_spelled_whole;
	return sum;
}

static struct cel_value as_float(const struct cel_call *call)
{
	struct quantity amount = call->args[0].quantity;

	return amount.is_approximate
		       ? cel_unknown()
		       : cel_double((double)amount.units + (double)amount.nanos / NANOS_PER_UNIT);
}

static struct cel_value as_integer(const struct cel_call *call)
{
	struct quantity amount = call->args[0].quantity;

	if (amount.nanos && !amount.is_approximate)
		return cel_error("a quantity is not an integer");
	return call->args[0].is_spelled_whole && amount.units >= -LARGEST_SURE_INTEGER &&
			       amount.units <= LARGEST_SURE_INTEGER
		       ? cel_int(amount.units)
		       : cel_unknown();
}

static struct cel_value is_integer(const struct cel_call *call)
{
	struct cel_value integer = as_integer(call);

	return integer.kind == CEL_UNKNOWN ? integer : cel_bool(integer.kind == CEL_INT);
}

const struct cel_function cel_quantity_functions[] = {
	{STR_INIT("isQuantity"), "s", is_quantity},
	{STR_INIT("quantity"), "s", to_quantity},
	{STR_INIT("sign"), "Q", sign},
	{STR_INIT("sign"), ".Q", sign},
	{STR_INIT("add"), ".QQ", add, 1},
	{STR_INIT("add"), ".Qi", add, 1},
	{STR_INIT("sub"), ".QQ", add, -1},
	{STR_INIT("sub"), ".Qi", add, -1},
	{STR_INIT("asApproximateFloat"), ".Q", as_float},
	{STR_INIT("asInteger"), ".Q", as_integer},
	{STR_INIT("isInteger"), ".Q", is_integer},
	{STR_INIT("compareTo"), ".QQ", cel_compare_to},
	{STR_INIT("isLessThan"), ".QQ", cel_is_in_order, WHEN_LESS},
	{STR_INIT("isGreaterThan"), ".QQ", cel_is_in_order, WHEN_GREATER},
	{.call = NULL},
};
