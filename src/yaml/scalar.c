#include "yaml/scalar.h"

#include "yaml/number.h"
#include "yaml/timestamp.h"

enum { LONGEST_WORD = sizeof("false") - 1 };

enum opening { OPENS_STRING, OPENS_WORD, OPENS_NUMBER };

static const unsigned char openings[256] = {
	['0'] = OPENS_NUMBER, ['1'] = OPENS_NUMBER, ['2'] = OPENS_NUMBER, ['3'] = OPENS_NUMBER,
	['4'] = OPENS_NUMBER, ['5'] = OPENS_NUMBER, ['6'] = OPENS_NUMBER, ['7'] = OPENS_NUMBER,
	['8'] = OPENS_NUMBER, ['9'] = OPENS_NUMBER, ['+'] = OPENS_NUMBER, ['-'] = OPENS_NUMBER,
	['.'] = OPENS_NUMBER, ['~'] = OPENS_WORD,   ['<'] = OPENS_WORD,	  ['t'] = OPENS_WORD,
	['T'] = OPENS_WORD,   ['f'] = OPENS_WORD,   ['F'] = OPENS_WORD,	  ['n'] = OPENS_WORD,
	['N'] = OPENS_WORD,   ['y'] = OPENS_WORD,   ['Y'] = OPENS_WORD,	  ['o'] = OPENS_WORD,
	['O'] = OPENS_WORD,
};

/* Whether `text` is a word in lower case, with a capital, or in upper case. */
#define SPELLS(text, lower, capital, upper) \
	(str_eq(text, STR(lower)) || str_eq(text, STR(capital)) || str_eq(text, STR(upper)))

static inline bool spells_true(struct str text, enum yaml_dialect dialect)
{
	return SPELLS(text, "true", "True", "TRUE") ||
	       (dialect == DIALECT_V2 &&
		(SPELLS(text, "y", "Y", "Y") || SPELLS(text, "yes", "Yes", "YES") ||
		 SPELLS(text, "on", "On", "ON")));
}

static inline bool spells_false(struct str text, enum yaml_dialect dialect)
{
	return SPELLS(text, "false", "False", "FALSE") ||
	       (dialect == DIALECT_V2 &&
		(SPELLS(text, "n", "N", "N") || SPELLS(text, "no", "No", "NO") ||
		 SPELLS(text, "off", "Off", "OFF")));
}

static enum node_tag resolve_word(struct str text, enum yaml_dialect dialect)
{
	if (spells_true(text, dialect) || spells_false(text, dialect))
		return TAG_BOOL;
	if (SPELLS(text, "null", "Null", "NULL") || str_eq(text, STR("~")))
		return TAG_NULL;
	return str_eq(text, STR("<<")) ? TAG_MERGE : TAG_STR;
}

static enum node_tag resolve_number(struct str text, enum yaml_dialect dialect)
{
	struct timestamp time;
	struct number number;

	if (number_is_short_decimal(text))
		return TAG_INT;
	if (dialect == DIALECT_V3 && timestamp_parse(text, &time))
		return TAG_TIME;
	if (!number_parse(text, dialect, &number))
		return TAG_STR;
	return number.is_float ? TAG_FLOAT : TAG_INT;
}

static inline enum node_tag resolve(struct str text, enum yaml_dialect dialect)
{
	if (!text.len)
		return TAG_NULL;

	enum opening opening = openings[(unsigned char)text.ptr[0]];

	if (opening == OPENS_NUMBER)
		return resolve_number(text, dialect);
	if (opening == OPENS_WORD && text.len <= LONGEST_WORD)
		return resolve_word(text, dialect);
	return TAG_STR;
}

enum node_tag scalar_resolve(struct str text)
{
	return resolve(text, DIALECT_V3);
}

enum node_tag scalar_resolve_setting(struct str text)
{
	return resolve(text, DIALECT_V2);
}

bool scalar_to_bool(struct str text, bool *value)
{
	*value = spells_true(text, DIALECT_V2);
	return *value || spells_false(text, DIALECT_V2);
}

bool scalar_to_int(struct str text, int64_t *value)
{
	struct number number;

	if (!number_parse(text, DIALECT_V3, &number) || number.is_float ||
	    number.magnitude > (uint64_t)INT64_MAX + number.negative)
		return false;
	*value = number.negative ? -(int64_t)(number.magnitude - 1) - 1 : (int64_t)number.magnitude;
	return true;
}

bool scalar_to_float(struct str text, double *value)
{
	struct number number;

	if (!number_parse(text, DIALECT_V3, &number))
		return false;
	*value = number.real;
	return true;
}

struct str float_format_positional(struct arena *arena, double value)
{
	char room[NUMBER_TEXT_SIZE];

	return str_copy(arena, number_format_float(room, value, FLOAT_POSITIONAL));
}

struct str float_format_general(struct arena *arena, double value)
{
	char room[NUMBER_TEXT_SIZE];

	return str_copy(arena, number_format_float(room, value, FLOAT_GENERAL));
}
