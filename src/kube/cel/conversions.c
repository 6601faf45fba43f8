/* The functions that are named after a type, and `size`. */
#include <inttypes.h>
#include <math.h>

#include "base/core/ascii.h"
#include "base/core/utf8.h"
#include "base/text/duration.h"
#include "kube/cel/functions.h"
#include "yaml/tree/scalar.h"

#define OUT_OF_RANGE "a number is out of range"
#define NOT_A_NUMBER "a string is not a number"

static struct cel_value unchanged(const struct cel_call *call)
{
	return call->args[0];
}

static struct cel_value type_of(const struct cel_call *call)
{
	return (struct cel_value){CEL_TYPE, .type = call->args[0].kind};
}

static struct cel_value size_of(const struct cel_call *call)
{
	struct cel_value value = call->args[0];

	if (value.kind == CEL_LIST || value.kind == CEL_MAP)
		return cel_int(value.collection.count);
	if (value.kind == CEL_STRING)
		return cel_int((int64_t)utf8_count(value.text));
	return value.kind == CEL_BYTES ? cel_int((int64_t)value.text.len) : cel_unknown();
}

static struct cel_value to_int(const struct cel_call *call)
{
	struct cel_value value = call->args[0];
	int64_t number;

	switch (value.kind) {
	case CEL_INT:
	case CEL_DURATION:
		return cel_int(value.integer);
	case CEL_UINT:
		return value.natural <= INT64_MAX ? cel_int(value.integer)
						  : cel_error(OUT_OF_RANGE);
	case CEL_DOUBLE:
		return value.real > (double)INT64_MIN && value.real < (double)INT64_MAX
			       ? cel_int((int64_t)value.real)
			       : cel_error(OUT_OF_RANGE);
	case CEL_STRING:
		return str_to_int(value.text, &number) ? cel_int(number) : cel_error(NOT_A_NUMBER);
	case CEL_TIMESTAMP:
		return cel_int(value.timestamp.seconds);
	default:
		return cel_unknown();
	}
}

static struct cel_value parse_uint(struct str text)
{
	uint64_t number = 0;

	for (size_t i = 0; i < text.len; i++)
		if (!ascii_is_digit(text.ptr[i]) || __builtin_mul_overflow(number, 10, &number) ||
		    __builtin_add_overflow(number, text.ptr[i] - '0', &number))
			return cel_error(NOT_A_NUMBER);
	return text.len ? cel_uint(number) : cel_error(NOT_A_NUMBER);
}

static struct cel_value to_uint(const struct cel_call *call)
{
	struct cel_value value = call->args[0];

	switch (value.kind) {
	case CEL_UINT:
		return value;
	case CEL_INT:
		return value.integer >= 0 ? cel_uint(value.natural) : cel_error(OUT_OF_RANGE);
	case CEL_DOUBLE:
		return value.real >= 0 && value.real < (double)UINT64_MAX
			       ? cel_uint((uint64_t)value.real)
			       : cel_error(OUT_OF_RANGE);
	case CEL_STRING:
		return parse_uint(value.text);
	default:
		return cel_unknown();
	}
}

/* Go also reads hexadecimal numbers, `Inf` and `NaN`. Those are left unknown. */
static struct cel_value parse_double(struct arena *arena, struct str text)
{
	struct str rest = text;
	double real;

	if (!str_strip_prefix(&rest, STR("+")))
		str_strip_prefix(&rest, STR("-"));
	if (str_strip_prefix_ignoring_case(&rest, STR("0x")) ||
	    str_strip_prefix_ignoring_case(&rest, STR("inf")) ||
	    str_eq_ignoring_case(rest, STR("nan")) || str_has_char(rest, '_'))
		return cel_unknown();
	for (size_t i = 0; i < text.len; i++)
		if (!ascii_is_digit(text.ptr[i]) && !str_has_char(STR("+-.eE"), text.ptr[i]))
			return cel_error(NOT_A_NUMBER);
	/* An exponent keeps YAML from reading `010` as octal. */
	if (!str_has_char(text, 'e') && !str_has_char(text, 'E'))
		text = str_concat(arena, text, STR("e0"));
	return scalar_to_float(text, &real) ? cel_double(real) : cel_error(NOT_A_NUMBER);
}

static struct cel_value to_double(const struct cel_call *call)
{
	struct cel_value value = call->args[0];

	switch (value.kind) {
	case CEL_DOUBLE:
		return value;
	case CEL_INT:
		return cel_double((double)value.integer);
	case CEL_UINT:
		return cel_double((double)value.natural);
	case CEL_STRING:
		return parse_double(call->run->arena, value.text);
	default:
		return cel_unknown();
	}
}

static struct cel_value to_bool(const struct cel_call *call)
{
	bool truth;

	return str_to_bool(call->args[0].text, &truth) ? cel_bool(truth)
						       : cel_error("a string is not a boolean");
}

static struct cel_value to_bytes(const struct cel_call *call)
{
	return (struct cel_value){CEL_BYTES, .text = call->args[0].text};
}

static struct str format_duration(struct arena *arena, int64_t nanos)
{
	int64_t whole_seconds = nanos / SECOND;
	double seconds = (double)whole_seconds + (double)(nanos % SECOND) / SECOND;

	return str_concat(arena, float_format_positional(arena, seconds), STR("s"));
}

struct cel_value cel_to_string(struct cel_run *run, struct cel_value value)
{
	struct arena *arena = run->arena;

	switch (value.kind) {
	case CEL_STRING:
		return value;
	case CEL_BOOL:
		return cel_string(value.truth ? STR("true") : STR("false"));
	case CEL_INT:
		return cel_string(str_format(arena, "%" PRId64, value.integer));
	case CEL_UINT:
		return cel_string(str_format(arena, "%" PRIu64, value.natural));
	case CEL_DOUBLE:
		return isfinite(value.real) ? cel_string(float_format_general(arena, value.real))
					    : cel_unknown();
	case CEL_BYTES:
		return utf8_is_valid(value.text) ? cel_string(value.text)
						 : cel_error("bytes are not UTF-8");
	case CEL_DURATION:
		return cel_string(format_duration(arena, value.integer));
	case CEL_TIMESTAMP:
		return cel_string(cel_format_timestamp(arena, value.timestamp));
	case CEL_IP:
		return cel_string(ip_format(arena, &value.cidr.ip));
	case CEL_CIDR:
		return cel_string(str_format(arena, "%s/%d", ip_format(arena, &value.cidr.ip).ptr,
					     value.cidr.prefix_length));
	default:
		return cel_unknown();
	}
}

static struct cel_value to_string(const struct cel_call *call)
{
	return cel_to_string(call->run, call->args[0]);
}

const struct cel_function cel_conversions[] = {
	{STR_INIT("size"), "*", size_of},
	{STR_INIT("size"), ".*", size_of},
	{STR_INIT("type"), "*", type_of},
	{STR_INIT("dyn"), "*", unchanged},
	{STR_INIT("int"), "*", to_int},
	{STR_INIT("uint"), "*", to_uint},
	{STR_INIT("double"), "*", to_double},
	{STR_INIT("string"), "*", to_string},
	{STR_INIT("bool"), "b", unchanged},
	{STR_INIT("bool"), "s", to_bool},
	{STR_INIT("bytes"), "y", unchanged},
	{STR_INIT("bytes"), "s", to_bytes},
	{STR_INIT("duration"), "D", unchanged},
	{STR_INIT("timestamp"), "T", unchanged},
	{.call = NULL},
};
