#include "yaml/tree/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
	DECIDING_DIGITS = 800, /* past these, a digit matters only in being zero or not */
	EXPONENT_ROOM = 32,
	EXPONENT_CEILING = 10000, /* Go's strconv stops adding digits to an exponent here */
};

/* Steps through a number, passing over underscores as go-yaml does. */
struct cursor {
	const char *at, *end;
};

static char peek(struct cursor *cursor)
{
	while (cursor->at < cursor->end && *cursor->at == '_')
		cursor->at++;
	return (char)(cursor->at < cursor->end ? *cursor->at : '\0');
}

static bool at_end(struct cursor *cursor)
{
	return !peek(cursor) && cursor->at == cursor->end;
}

static bool take(struct cursor *cursor, char wanted)
{
	if (peek(cursor) != wanted)
		return false;
	cursor->at++;
	return true;
}

/* Returns 1 or -1, or 0 if there is no sign. */
static int take_sign(struct cursor *cursor)
{
	if (take(cursor, '-'))
		return -1;
	return take(cursor, '+');
}

static unsigned base_of_prefix(char letter)
{
	switch (ascii_lower(letter)) {
	case 'b':
		return 2;
	case 'o':
		return 8;
	case 'x':
		return 16;
	default:
		return 0;
	}
}

static bool take_magnitude(struct cursor *cursor, unsigned base, uint64_t *magnitude)
{
	*magnitude = 0;
	do {
		int digit = ascii_hex_value(peek(cursor));

		if (digit < 0 || (unsigned)digit >= base ||
		    __builtin_mul_overflow(*magnitude, base, magnitude) ||
		    __builtin_add_overflow(*magnitude, digit, magnitude))
			return false;
		cursor->at++;
	} while (!at_end(cursor));
	return true;
}

static bool parse_integer(struct cursor cursor, enum yaml_dialect dialect, struct number *number)
{
	int sign = take_sign(&cursor);
	unsigned base = 10;
	struct cursor after_zero = cursor;

	if (take(&after_zero, '0')) {
		char letter = peek(&after_zero);

		base = base_of_prefix(letter);
		if (base)
			cursor.at = after_zero.at + 1;
		else
			base = 8;
		/* go-yaml accepts a sign after the prefix: `0b-1`. Upstream: resolve.go. */
		if (!sign && (letter == 'b' || (letter == 'o' && dialect == DIALECT_V3)))
			sign = take_sign(&cursor);
	}

	uint64_t magnitude;

	if (!take_magnitude(&cursor, base, &magnitude) ||
	    (sign && magnitude > (uint64_t)INT64_MAX + (sign < 0)))
		return false;
	*number = (struct number){.negative = sign < 0 && magnitude, .magnitude = magnitude};
	number->real = number->negative ? -(double)magnitude : (double)magnitude;
	return true;
}

/* The value is `digits` * 10^`exponent`. It has no decimal point, which varies by locale. */
struct long_decimal {
	char digits[DECIDING_DIGITS + EXPONENT_ROOM];
	size_t count;
	int64_t exponent;
};

/* Returns how many digits there were. */
static size_t take_digits(struct cursor *cursor, struct long_decimal *decimal)
{
	size_t taken = 0;

	for (; ascii_is_digit(peek(cursor)); cursor->at++, taken++) {
		char digit = *cursor->at;

		if (decimal->count == DECIDING_DIGITS) {
			decimal->exponent++;
			if (digit != '0')
				decimal->digits[DECIDING_DIGITS - 1] = '1';
		} else if (decimal->count || digit != '0') {
			decimal->digits[decimal->count++] = digit;
		}
	}
	return taken;
}

static bool take_exponent(struct cursor *cursor, struct long_decimal *decimal)
{
	if (!take(cursor, 'e') && !take(cursor, 'E'))
		return true;

	int sign = take_sign(cursor);
	int exponent = 0;

	if (!ascii_is_digit(peek(cursor)))
		return false;
	for (; ascii_is_digit(peek(cursor)); cursor->at++)
		if (exponent < EXPONENT_CEILING)
			exponent = exponent * 10 + (*cursor->at - '0');
	decimal->exponent += sign < 0 ? -exponent : exponent;
	return true;
}

static bool parse_float(struct cursor cursor, double *value)
{
	struct long_decimal decimal;
	int sign = take_sign(&cursor);

	decimal.count = 0;
	decimal.exponent = 0;

	size_t whole = take_digits(&cursor, &decimal);
	size_t fraction = take(&cursor, '.') ? take_digits(&cursor, &decimal) : 0;

	if (!(whole + fraction) || !take_exponent(&cursor, &decimal) || !at_end(&cursor))
		return false;
	(void)snprintf(decimal.digits + decimal.count, EXPONENT_ROOM, "e%" PRId64,
		       decimal.exponent - (int64_t)fraction);
	*value = decimal.count ? strtod(decimal.digits, NULL) : 0;
	if (sign < 0)
		*value = -*value;
	return isfinite(*value);
}

static bool parse_non_finite(struct str text, double *value)
{
	if (str_is(text, ".nan") || str_is(text, ".NaN") || str_is(text, ".NAN")) {
		*value = NAN;
		return true;
	}
	*value = text.ptr[0] == '-' ? -INFINITY : INFINITY;
	if (text.ptr[0] == '-' || text.ptr[0] == '+')
		text = str_skip(text, 1);
	return str_is(text, ".inf") || str_is(text, ".Inf") || str_is(text, ".INF");
}

static bool underscores_separate_digits(struct str text)
{
	for (size_t i = 1; i < text.len; i++)
		if (text.ptr[i] == '_' && !(ascii_is_digit(text.ptr[i - 1]) && i + 1 < text.len &&
					    ascii_is_digit(text.ptr[i + 1])))
			return false;
	return true;
}

bool number_parse(struct str text, enum yaml_dialect dialect, struct number *number)
{
	if (!text.len || text.ptr[0] == '_')
		return false;

	struct cursor cursor = {text.ptr, text.ptr + text.len};

	if (parse_integer(cursor, dialect, number))
		return true;
	*number = (struct number){.is_float = true};
	if (text.ptr[0] == '.' && !underscores_separate_digits(text))
		return false;
	return parse_float(cursor, &number->real) || parse_non_finite(text, &number->real);
}

struct str number_format_integer(char room[NUMBER_TEXT_SIZE], const struct number *number)
{
	char *end = room + NUMBER_TEXT_SIZE;
	char *start = end;
	uint64_t rest = number->magnitude;

	do {
		*--start = (char)('0' + rest % 10);
		rest /= 10;
	} while (rest);
	if (number->negative)
		*--start = '-';
	return (struct str){start, (size_t)(end - start)};
}

/* The value is `digits` * 10^`exponent`. */
struct decimal {
	uint64_t digits;
	int exponent;
};

static struct decimal round_to_digits(double value, int count)
{
	char text[2 * EXPONENT_ROOM];
	struct decimal decimal = {0};
	const char *at = text;

	(void)snprintf(text, sizeof(text), "%.*e", count - 1, value);
	for (; *at != 'e'; at++)
		if (ascii_is_digit(*at))
			decimal.digits = decimal.digits * 10 + (unsigned)(*at - '0');
	decimal.exponent = (int)strtol(at + 1, NULL, 10) - (count - 1);
	return decimal;
}

static bool reads_back(struct decimal decimal, double value)
{
	char text[2 * EXPONENT_ROOM];

	(void)snprintf(text, sizeof(text), "%" PRIu64 "e%d", decimal.digits, decimal.exponent);
	return strtod(text, NULL) == value;
}

/* Finds the fewest digits that read back as `value`, which is finite and not negative. */
static struct decimal shortest_decimal(double value)
{
	struct decimal decimal = {0};

	if (value < 0x1p53 && value == (double)(uint64_t)value)
		decimal.digits = (uint64_t)value;
	for (int count = value < DBL_MIN ? 1 : DBL_DIG; value != 0 && !decimal.digits; count++) {
		struct decimal nearest = round_to_digits(value, count);
		/* At a power of two, more values round to it from above than from below. */
		struct decimal above = {nearest.digits + 1, nearest.exponent};

		if (reads_back(nearest, value))
			decimal = nearest;
		else if (reads_back(above, value))
			decimal = above;
	}
	for (; decimal.digits && decimal.digits % 10 == 0; decimal.digits /= 10)
		decimal.exponent++;
	return decimal;
}

/* Writes `digits` with `point` of them before the decimal point. Returns the end of the text. */
static char *write_positional(char *out, struct str digits, int point)
{
	int count = (int)digits.len;

	for (int i = point > 0 ? 0 : point - 1; i < count || i < point; i++) {
		if (i == point)
			*out++ = '.';
		*out++ = (char)(i >= 0 && i < count ? digits.ptr[i] : '0');
	}
	return out;
}

struct str number_format_float(char room[NUMBER_TEXT_SIZE], double value, enum float_form form)
{
	static const struct {
		int least, greatest; /* the range of exponents that are written without an `e` */
		int exponent_width; /* with its sign */
	} forms[] = {
		[FLOAT_POSITIONAL] = {-EXPONENT_CEILING, EXPONENT_CEILING, 0},
		[FLOAT_GENERAL] = {-4, 5, 3},
		[FLOAT_JSON] = {-6, 20, 2},
	};

	if (isnan(value))
		return STR("NaN");
	if (isinf(value))
		return value < 0 ? STR("-Inf") : STR("+Inf");

	char digit_room[NUMBER_TEXT_SIZE];
	struct decimal decimal = shortest_decimal(signbit(value) ? -value : value);
	struct str digits =
		number_format_integer(digit_room, &(struct number){.magnitude = decimal.digits});
	int exponent = decimal.exponent + (int)digits.len - 1;
	char *out = room;

	if (signbit(value))
		*out++ = '-';
	if (exponent >= forms[form].least && exponent <= forms[form].greatest) {
		out = write_positional(out, digits, exponent + 1);
	} else {
		out = write_positional(out, digits, 1);
		out += snprintf(out, EXPONENT_ROOM, "e%+0*d", forms[form].exponent_width, exponent);
	}
	return (struct str){room, (size_t)(out - room)};
}

struct str number_reformat(char room[NUMBER_TEXT_SIZE], struct str json)
{
	struct number number;

	if (!number_parse(json, DIALECT_V2, &number))
		return json;
	return number.is_float ? number_format_float(room, number.real, FLOAT_GENERAL)
			       : number_format_integer(room, &number);
}
