#include "base/text/quantity.h"

#include "base/core/ascii.h"

enum {
	MOST_DIGITS = 64,
	BINARY_SUFFIX_DIGITS = 19, /* what multiplying by `Ei` can add */
	NANO_DIGITS = 9,
	KIBI = 1024,
};

/* The digits, most significant first, times ten to the power of `exponent`. */
struct decimal {
	uint8_t room[BINARY_SUFFIX_DIGITS + MOST_DIGITS];
	size_t start, end;
	int64_t exponent;
	bool is_cut;
};

static void take_digits(struct str *text, struct decimal *number, bool after_point)
{
	for (; text->len && ascii_is_digit(text->ptr[0]); *text = str_skip(*text, 1)) {
		uint8_t digit = (uint8_t)(text->ptr[0] - '0');

		number->exponent -= after_point;
		if (number->end == sizeof(number->room)) {
			number->exponent++;
			number->is_cut |= digit != 0;
		} else if (digit || number->end > number->start) {
			number->room[number->end++] = digit;
		}
	}
}

static void multiply_by_kibi(struct decimal *number)
{
	unsigned carry = 0;

	for (size_t i = number->end; i > number->start; i--) {
		carry += number->room[i - 1] * KIBI;
		number->room[i - 1] = carry % 10;
		carry /= 10;
	}
	for (; carry; carry /= 10)
		number->room[--number->start] = carry % 10;
}

static bool apply_suffix(struct str suffix, struct decimal *number)
{
	int64_t exponent;

	if (suffix.len == 2 && suffix.ptr[1] == 'i') {
		size_t power = str_find_char(STR("KMGTPE"), suffix.ptr[0]);

		for (size_t i = 0; power != STR_NOT_FOUND && i <= power; i++)
			multiply_by_kibi(number);
		return power != STR_NOT_FOUND;
	}
	if (suffix.len == 1) {
		size_t power = str_find_char(STR("num kMGTPE"), suffix.ptr[0]);

		number->exponent += 3 * (int64_t)power - NANO_DIGITS;
		return power != STR_NOT_FOUND && suffix.ptr[0] != ' ';
	}
	if (!suffix.len)
		return true;
	if (ascii_lower(suffix.ptr[0]) != 'e' || !str_to_int(str_skip(suffix, 1), &exponent))
		return false;
	number->exponent += (int32_t)exponent;
	return true;
}

static uint8_t digit_at(const struct decimal *number, int64_t power)
{
	int64_t index = (int64_t)number->end - 1 - (power - number->exponent);

	return index >= (int64_t)number->start && index < (int64_t)number->end ? number->room[index]
									       : 0;
}

static struct quantity round_to_nanos(const struct decimal *number)
{
	struct quantity amount = {.is_approximate = number->is_cut};
	int64_t highest = number->exponent + (int64_t)(number->end - number->start) - 1;
	bool has_remainder = false;

	if (number->end == number->start)
		return amount;
	for (int64_t power = highest; power >= 0; power--)
		if (__builtin_mul_overflow(amount.units, 10, &amount.units) ||
		    __builtin_add_overflow(amount.units, digit_at(number, power), &amount.units))
			return (struct quantity){INT64_MAX, 0, true};
	for (int power = -1; power >= -NANO_DIGITS; power--)
		amount.nanos = amount.nanos * 10 + digit_at(number, power);
	for (int64_t power = number->exponent; power < -NANO_DIGITS && power <= highest; power++)
		has_remainder |= digit_at(number, power) != 0;
	return quantity_add(amount, (struct quantity){0, has_remainder});
}

/* A quantity needs no digits. Upstream: ParseQuantity in apimachinery's resource/quantity.go. */
bool quantity_parse(struct str text, struct quantity *quantity)
{
	struct decimal number = {.start = BINARY_SUFFIX_DIGITS, .end = BINARY_SUFFIX_DIGITS};

	if (!text.len)
		return false;

	bool is_negative = !str_strip_prefix(&text, STR("+")) && str_strip_prefix(&text, STR("-"));

	take_digits(&text, &number, false);
	if (str_strip_prefix(&text, STR(".")))
		take_digits(&text, &number, true);
	if (!apply_suffix(text, &number))
		return false;
	*quantity = round_to_nanos(&number);
	if (is_negative) {
		quantity->units = -quantity->units;
		quantity->nanos = -quantity->nanos;
	}
	return true;
}

int quantity_compare(struct quantity a, struct quantity b)
{
	if (a.units != b.units)
		return a.units < b.units ? -1 : 1;
	return (a.nanos > b.nanos) - (a.nanos < b.nanos);
}

struct quantity quantity_add(struct quantity a, struct quantity b)
{
	int32_t nanos = a.nanos + b.nanos;
	struct quantity sum = {0, nanos % NANOS_PER_UNIT, a.is_approximate || b.is_approximate};

	if (__builtin_add_overflow(a.units, b.units, &sum.units) ||
	    __builtin_add_overflow(sum.units, nanos / NANOS_PER_UNIT, &sum.units) ||
	    sum.units == INT64_MIN)
		return (struct quantity){a.units < 0 || b.units < 0 ? -INT64_MAX : INT64_MAX, 0,
					 true};

	/* Opposite signs are evened out by moving one unit into the billionths. */
	int borrowed = (sum.units > 0 && sum.nanos < 0) - (sum.units < 0 && sum.nanos > 0);

	sum.units -= borrowed;
	sum.nanos += borrowed * NANOS_PER_UNIT;
	return sum;
}
