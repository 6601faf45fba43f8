/* Comparison, arithmetic, and the functions of an optional. */
#include "kube/cel/functions.h"

#define OVERFLOW "a number overflows"
#define DIVISION_BY_ZERO "it divides by zero"

static struct cel_value are_equal(const struct cel_call *call)
{
	struct cel_value equal = cel_equal(call->run, call->args[0], call->args[1]);

	return cel_is_fault(equal) ? equal : cel_bool(equal.truth == call->variant);
}

struct cel_value cel_compare_to(const struct cel_call *call)
{
	return cel_compare(call->args[0], call->args[1]);
}

struct cel_value cel_is_in_order(const struct cel_call *call)
{
	struct cel_value order = cel_compare_to(call);

	return cel_is_fault(order) ? order : cel_bool(call->variant & 1 << (order.integer + 1));
}

static struct cel_value is_in(const struct cel_call *call)
{
	if (call->args[1].kind == CEL_LIST) {
		struct cel_reads before = call->run->reads;
		struct cel_value found = cel_list_has(call->run, call->args[1], call->args[0]);

		if (cel_is(found, false))
			call->run->reads = before;
		return found;
	}

	struct cel_value found = cel_lookup(call->run, call->args[1], call->args[0]);

	return cel_is_fault(found) ? found : cel_bool(found.present != NULL);
}

static struct cel_value logical_not(const struct cel_call *call)
{
	return cel_bool(!call->args[0].truth);
}

/* This also serves durations, which keep their kind. */
static struct cel_value int_operation(int symbol, struct cel_value a, int64_t b)
{
	bool overflows;

	if (symbol == '+') {
		overflows = __builtin_add_overflow(a.integer, b, &a.integer);
	} else if (symbol == '-') {
		overflows = __builtin_sub_overflow(a.integer, b, &a.integer);
	} else if (symbol == '*') {
		overflows = __builtin_mul_overflow(a.integer, b, &a.integer);
	} else {
		if (!b)
			return cel_error(DIVISION_BY_ZERO);
		overflows = a.integer == INT64_MIN && b == -1;
		if (!overflows)
			a.integer = symbol == '/' ? a.integer / b : a.integer % b;
	}
	return overflows ? cel_error(OVERFLOW) : a;
}

static struct cel_value uint_operation(int symbol, uint64_t a, uint64_t b)
{
	if (symbol == '+')
		return __builtin_add_overflow(a, b, &a) ? cel_error(OVERFLOW) : cel_uint(a);
	if (symbol == '-')
		return a < b ? cel_error(OVERFLOW) : cel_uint(a - b);
	if (symbol == '*')
		return __builtin_mul_overflow(a, b, &a) ? cel_error(OVERFLOW) : cel_uint(a);
	if (!b)
		return cel_error(DIVISION_BY_ZERO);
	return cel_uint(symbol == '/' ? a / b : a % b);
}

static struct cel_value double_operation(int symbol, double a, double b)
{
	switch (symbol) {
	case '+':
		return cel_double(a + b);
	case '-':
		return cel_double(a - b);
	case '*':
		return cel_double(a * b);
	case '/':
		return cel_double(a / b);
	default:
		return cel_unknown();
	}
}

static struct cel_value operation(int symbol, struct cel_value a, struct cel_value b)
{
	if (a.kind != b.kind)
		return cel_unknown();
	if (a.kind == CEL_INT || (a.kind == CEL_DURATION && (symbol == '+' || symbol == '-')))
		return int_operation(symbol, a, b.integer);
	if (a.kind == CEL_UINT)
		return uint_operation(symbol, a.natural, b.natural);
	return a.kind == CEL_DOUBLE ? double_operation(symbol, a.real, b.real) : cel_unknown();
}

struct cel_value cel_add(struct cel_value a, struct cel_value b)
{
	return operation('+', a, b);
}

static struct cel_value arithmetic(const struct cel_call *call)
{
	return operation(call->variant, call->args[0], call->args[1]);
}

static struct cel_value negate(const struct cel_call *call)
{
	struct cel_value value = call->args[0];

	return value.kind == CEL_DOUBLE ? cel_double(-value.real) : int_operation('*', value, -1);
}

static struct cel_value concatenate(const struct cel_call *call)
{
	const struct cel_value *args = call->args;

	return (struct cel_value){args[0].kind,
				  .text = str_concat(call->run->arena, args[0].text, args[1].text)};
}

static struct cel_value optional_of(const struct cel_call *call)
{
	return call->count ? cel_some(call->run, call->args[0]) : cel_none();
}

static struct cel_value optional_unless_zero(const struct cel_call *call)
{
	struct cel_value value = call->args[0];
	bool is_zero;

	switch (value.kind) {
	case CEL_NULL:
		return cel_none();
	case CEL_BOOL:
		is_zero = !value.truth;
		break;
	case CEL_INT:
	case CEL_UINT:
	case CEL_DURATION:
		is_zero = !value.integer;
		break;
	case CEL_DOUBLE:
		is_zero = value.real == 0;
		break;
	case CEL_STRING:
	case CEL_BYTES:
		is_zero = !value.text.len;
		break;
	case CEL_LIST:
	case CEL_MAP:
		/* A server does not see that a collection of the input is empty. */
		is_zero = !value.collection.count && !value.collection.node;
		break;
	default:
		return cel_unknown();
	}
	return is_zero ? cel_none() : cel_some(call->run, value);
}

static struct cel_value has_value(const struct cel_call *call)
{
	return cel_bool(call->args[0].present != NULL);
}

static struct cel_value optional_value(const struct cel_call *call)
{
	const struct cel_value *present = call->args[0].present;

	return present ? *present : cel_error("it takes the value of an empty optional");
}

const struct cel_function cel_operators[] = {
	{STR_INIT("=="), "**", are_equal, true},
	{STR_INIT("!="), "**", are_equal, false},
	{STR_INIT("<"), "**", cel_is_in_order, WHEN_LESS},
	{STR_INIT("<="), "**", cel_is_in_order, WHEN_LESS | WHEN_EQUAL},
	{STR_INIT(">"), "**", cel_is_in_order, WHEN_GREATER},
	{STR_INIT(">="), "**", cel_is_in_order, WHEN_GREATER | WHEN_EQUAL},
	{STR_INIT("in"), "*l", is_in},
	{STR_INIT("in"), "*m", is_in},
	{STR_INIT("!"), "b", logical_not},
	{STR_INIT("-"), "i", negate},
	{STR_INIT("-"), "d", negate},
	{STR_INIT("+"), "ii", arithmetic, '+'},
	{STR_INIT("+"), "uu", arithmetic, '+'},
	{STR_INIT("+"), "dd", arithmetic, '+'},
	{STR_INIT("+"), "DD", arithmetic, '+'},
	{STR_INIT("+"), "ss", concatenate},
	{STR_INIT("+"), "yy", concatenate},
	{STR_INIT("-"), "ii", arithmetic, '-'},
	{STR_INIT("-"), "uu", arithmetic, '-'},
	{STR_INIT("-"), "dd", arithmetic, '-'},
	{STR_INIT("-"), "DD", arithmetic, '-'},
	{STR_INIT("*"), "**", arithmetic, '*'},
	{STR_INIT("/"), "**", arithmetic, '/'},
	{STR_INIT("%"), "**", arithmetic, '%'},
	{STR_INIT("optional.of"), "*", optional_of},
	{STR_INIT("optional.none"), "", optional_of},
	{STR_INIT("optional.ofNonZeroValue"), "*", optional_unless_zero},
	{STR_INIT("hasValue"), ".o", has_value},
	{STR_INIT("value"), ".o", optional_value},
	{.call = NULL},
};
