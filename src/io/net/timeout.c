#include "io/net/timeout.h"

#include "base/core/ascii.h"
#include "base/core/memory.h"

#define NANOSECONDS_PER_MS 1e6
#define NANOSECONDS_PER_SECOND 1e9

/* "ms" comes before "m", so that the first match is the longest. */
static const struct unit {
	char name[sizeof("\u00b5s")];
	double nanoseconds;
} units[] = {
	{"ns", 1},   {"us", 1e3}, {"\u00b5s", 1e3}, {"\u03bcs", 1e3},
	{"ms", 1e6}, {"s", 1e9},  {"m", 60e9},	    {"h", 3600e9},
};

/* Takes digits with an optional point off the text. */
static bool take_number(struct str *text, double *number)
{
	double divisor = 1;
	bool after_point = false, has_digits = false;

	for (*number = 0; text->len; *text = str_skip(*text, 1)) {
		char c = text->ptr[0];

		if (c == '.' && !after_point) {
			after_point = true;
			continue;
		}
		if (!ascii_is_digit(c))
			break;
		has_digits = true;
		*number = *number * 10 + (c - '0');
		divisor *= after_point ? 10 : 1;
	}
	*number /= divisor;
	return has_digits;
}

static const struct unit *take_unit(struct str *text)
{
	for (size_t i = 0; i < COUNT_OF(units); i++)
		if (str_strip_prefix(text, str_from(units[i].name)))
			return &units[i];
	return NULL;
}

static bool parse_duration(struct str text, double *nanoseconds)
{
	str_strip_prefix(&text, STR("+"));
	*nanoseconds = 0;
	do {
		double number;
		const struct unit *unit = take_number(&text, &number) ? take_unit(&text) : NULL;

		if (!unit)
			return false;
		*nanoseconds += number * unit->nanoseconds;
	} while (text.len);
	return true;
}

bool timeout_parse(struct str text, int64_t *milliseconds)
{
	int64_t seconds;
	double nanoseconds;

	if (str_to_int(text, &seconds))
		nanoseconds = (double)seconds * NANOSECONDS_PER_SECOND;
	else if (!parse_duration(text, &nanoseconds))
		return false;
	if (!(nanoseconds >= 0 && nanoseconds < (double)INT64_MAX))
		return false;
	*milliseconds = (int64_t)((nanoseconds + NANOSECONDS_PER_MS - 1) / NANOSECONDS_PER_MS);
	return true;
}
