#include "kube/rules/quantities.h"

#include "base/core/ascii.h"

enum { NANOS_PER_MILLI = NANOS_PER_UNIT / 1000 };

bool route_quantity(const struct route *route, struct quantity *quantity)
{
	if (!quantity_parse(str_trim(route_text(route)), quantity))
		return false;

	int32_t rest = quantity->nanos % NANOS_PER_MILLI;

	if (rest > 0)
		*quantity =
			quantity_add(*quantity, (struct quantity){.nanos = NANOS_PER_MILLI - rest});
	return true;
}

bool quantity_exceeds(const struct route *a, const struct route *b)
{
	struct quantity first, second;

	return route_quantity(a, &first) && route_quantity(b, &second) &&
	       quantity_compare(first, second) > 0;
}

/* -1, 0 or 1. What is no quantity gives 1, so that no rule here refuses it. */
static int sign_of(const struct route *route)
{
	struct quantity quantity;

	return route_quantity(route, &quantity) ? quantity_compare(quantity, (struct quantity){0})
						: 1;
}

void check_not_negative(struct validator *validator, const struct route *quantity)
{
	if (sign_of(quantity) < 0)
		refuse(validator, quantity, NULL, "use 0 or more", "is negative");
}

void check_positive(struct validator *validator, const struct route *quantity)
{
	if (sign_of(quantity) <= 0)
		refuse(validator, quantity, NULL, "use more than 0", "is too small");
}

static bool read_percentage(struct str text, int64_t *value)
{
	return str_strip_suffix(&text, STR("%")) && text.len && ascii_is_digit(text.ptr[0]) &&
	       str_to_int(text, value);
}

static bool is_percentage(struct str text)
{
	int64_t value;

	return read_percentage(text, &value);
}

static bool is_percentage_up_to_100(struct str text)
{
	int64_t value;

	return read_percentage(text, &value) && value <= 100;
}

#define PERCENTAGE_ADVICE "write a whole number without quotes, or a percentage such as `25%`"

const struct text_format percentage = {"a percentage", PERCENTAGE_ADVICE, is_percentage};

const struct text_format percentage_up_to_100 = {
	"a percentage from 0% to 100%",
	PERCENTAGE_ADVICE,
	is_percentage_up_to_100,
};

bool is_zero_or_zero_percent(const struct route *route)
{
	int64_t value;

	return (route_integer(route, &value) || read_percentage(route_text(route), &value)) &&
	       !value;
}
