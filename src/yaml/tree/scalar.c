#include "yaml/tree/scalar.h"

#include "yaml/tree/number.h"
#include "yaml/tree/timestamp.h"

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

enum word { WORD_OTHER, WORD_NULL, WORD_MERGE, WORD_FALSE, WORD_TRUE, WORD_NO, WORD_YES };

#define IS(text, word) (memcmp((text).ptr, word, sizeof(word) - 1) == 0)

/* go-yaml knows each word in lower case, with a capital, and in upper case. */
static inline enum word find_word(struct str text)
{
	switch (text.len) {
	case 1:
		if (ascii_lower(text.ptr[0]) == 'y')
			return WORD_YES;
		if (ascii_lower(text.ptr[0]) == 'n')
			return WORD_NO;
		return IS(text, "~") ? WORD_NULL : WORD_OTHER;
	case 2:
		if (IS(text, "on") || IS(text, "On") || IS(text, "ON"))
			return WORD_YES;
		if (IS(text, "no") || IS(text, "No") || IS(text, "NO"))
			return WORD_NO;
		return IS(text, "<<") ? WORD_MERGE : WORD_OTHER;
	case 3:
		if (IS(text, "yes") || IS(text, "Yes") || IS(text, "YES"))
			return WORD_YES;
		return IS(text, "off") || IS(text, "Off") || IS(text, "OFF") ? WORD_NO : WORD_OTHER;
	case 4:
		if (IS(text, "true") || IS(text, "True") || IS(text, "TRUE"))
			return WORD_TRUE;
		return IS(text, "null") || IS(text, "Null") || IS(text, "NULL") ? WORD_NULL
										: WORD_OTHER;
	case SCALAR_LONGEST_WORD:
		return IS(text, "false") || IS(text, "False") || IS(text, "FALSE") ? WORD_FALSE
										   : WORD_OTHER;
	default:
		return WORD_OTHER;
	}
}

static enum node_tag resolve_word(struct str text, enum yaml_dialect dialect)
{
	static const enum node_tag tags[] = {
		[WORD_OTHER] = TAG_STR,	 [WORD_NULL] = TAG_NULL, [WORD_MERGE] = TAG_MERGE,
		[WORD_FALSE] = TAG_BOOL, [WORD_TRUE] = TAG_BOOL, [WORD_NO] = TAG_BOOL,
		[WORD_YES] = TAG_BOOL,
	};
	enum word word = find_word(text);

	return dialect == DIALECT_V3 && (word == WORD_NO || word == WORD_YES) ? TAG_STR
									      : tags[word];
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
	if (opening == OPENS_WORD && text.len <= SCALAR_LONGEST_WORD)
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
	enum word word = find_word(text);

	*value = word == WORD_TRUE || word == WORD_YES;
	return *value || word == WORD_FALSE || word == WORD_NO;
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
