#include "base/text/duration.h"

#include "base/core/ascii.h"
#include "base/core/memory.h"

#define MICRO_SIGN "\xc2\xb5"
#define GREEK_MU "\xce\xbc"

static const struct unit {
	int64_t nanos;
	const char *symbol;
	const char *abbreviation, *word_start; /* these two only in the loose form */
} units[] = {
	{1, "ns", "ns", "nano"},
	{MICROSECOND, "us", MICRO_SIGN "s", "micro"},
	{MILLISECOND, "ms", "ms", "milli"},
	{SECOND, "s", "s", "sec"},
	{MINUTE, "m", "m", "min"},
	{HOUR, "h", "hr", "hour"},
	{24 * HOUR, "d", "d", "day"},
	{7 * (24 * HOUR), "w", "wk", "week"},
};

static struct str take_while(struct str *text, bool (*belongs)(char c))
{
	size_t len = 0;

	while (len < text->len && belongs(text->ptr[len]))
		len++;

	struct str taken = str_slice(*text, 0, len);

	*text = str_skip(*text, len);
	return taken;
}

static bool is_unit_char(char c)
{
	return ascii_is_letter(c) || str_has_char(STR(MICRO_SIGN GREEK_MU), c);
}

/* Returns 0 if Go has no such unit. */
static int64_t strict_unit(struct str symbol)
{
	if (str_is(symbol, MICRO_SIGN "s") || str_is(symbol, GREEK_MU "s"))
		return MICROSECOND;
	for (const struct unit *unit = units; unit->nanos <= HOUR; unit++)
		if (str_is(symbol, unit->symbol))
			return unit->nanos;
	return 0;
}

static int64_t fraction_of(int64_t unit, struct str digits)
{
	enum { MOST_DIGITS = 18 };
	double numerator = 0, denominator = 1;

	for (size_t i = 0; i < digits.len && i < MOST_DIGITS; i++) {
		numerator = numerator * 10 + (digits.ptr[i] - '0');
		denominator *= 10;
	}
	return (int64_t)(numerator * ((double)unit / denominator));
}

bool duration_parse(struct str text, int64_t *nanos)
{
	bool is_negative = !str_strip_prefix(&text, STR("+")) && str_strip_prefix(&text, STR("-"));
	int64_t sign = is_negative ? -1 : 1;

	*nanos = 0;
	if (str_is(text, "0"))
		return true;
	do {
		struct str whole = take_while(&text, ascii_is_digit);
		struct str fraction = str_strip_prefix(&text, STR("."))
					      ? take_while(&text, ascii_is_digit)
					      : STR("");
		int64_t unit = strict_unit(take_while(&text, is_unit_char));
		int64_t amount = 0;

		if (!unit || (whole.len ? !str_to_int(whole, &amount) : !fraction.len) ||
		    __builtin_mul_overflow(amount, sign * unit, &amount) ||
		    __builtin_add_overflow(*nanos, amount, nanos) ||
		    __builtin_add_overflow(*nanos, sign * fraction_of(unit, fraction), nanos))
			return false;
	} while (text.len);
	return true;
}

static int64_t loose_unit(struct str word)
{
	for (size_t i = 0; i < COUNT_OF(units); i++)
		if (str_eq_ignoring_case(word, str_from(units[i].symbol)) ||
		    str_eq_ignoring_case(word, str_from(units[i].abbreviation)) ||
		    str_strip_prefix_ignoring_case(&word, str_from(units[i].word_start)))
			return units[i].nanos;
	return 0;
}

static bool is_no_digit(char c)
{
	return !ascii_is_digit(c);
}

bool duration_parse_loosely(struct str text, int64_t *nanos)
{
	uint64_t sum = 0; /* wraps around, as it does in a server */
	bool found = false;

	if (duration_parse(text, nanos))
		return true;
	while (text.len) {
		take_while(&text, is_no_digit);

		struct str digits = take_while(&text, ascii_is_digit);

		text = str_trim_start(text);

		struct str word = take_while(&text, is_unit_char);
		int64_t amount = 0, unit = loose_unit(word);

		if (word.len && !str_to_int(digits, &amount))
			return false;
		sum += (uint64_t)amount * (uint64_t)unit;
		found |= unit != 0;
	}
	*nanos = (int64_t)sum;
	return found;
}
