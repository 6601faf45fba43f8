/*
 * The two dialects differ in many corners, so nothing is passed through: each element is parsed as
 * Go parses it and written in a form that has one meaning. Only whether a text matches is ever
 * asked, so captures and laziness are dropped.
 */
#include "base/text/regexp_syntax.h"

#include "base/core/ascii.h"
#include "base/core/memory.h"
#include "base/core/utf8.h"

enum { MOST_REPEATS = 1000, LAST_CHARACTER = 0x10FFFF, UNBOUNDED = -1 };

/* The bits are in the order of FLAG_LETTERS. */
enum match_flag { FOLD_CASE = 1, MULTI_LINE = 2, DOT_ALL = 4 };
#define FLAG_LETTERS STR("imsU")

#define ANY_BUT_LINE_FEED "[^\\n]"

struct translation {
	struct str rest;
	struct buf *out;
	const char *problem;
};

/* The state of one pair of parentheses. */
struct group {
	unsigned depth, flags;
	unsigned copies; /* the largest product of nested repeat counts so far */
	size_t operand; /* where the output for the latest repeatable element starts */
	unsigned operand_copies; /* that element's product of repeat counts; 0 if there is none */
	bool operand_is_unit; /* PCRE2 can repeat that element without parentheses */
	bool after_repeat;
};

static bool refuse(struct translation *t, const char *problem)
{
	t->problem = problem;
	return false;
}

static bool take(struct translation *t, const char *text)
{
	return str_strip_prefix(&t->rest, str_from(text));
}

static bool next_is_in(const struct translation *t, const char *set)
{
	return t->rest.len && str_has_char(str_from(set), t->rest.ptr[0]);
}

/* Returns 0 at the end of the pattern. */
static uint32_t take_character(struct translation *t)
{
	uint32_t code = 0;

	t->rest = str_skip(t->rest, utf8_decode(t->rest, &code));
	return code;
}

static void put(struct translation *t, const char *text)
{
	buf_add(t->out, str_from(text));
}

static bool is_alphanumeric(uint32_t code)
{
	return code <= INT8_MAX && ascii_is_alphanumeric((char)code);
}

static void put_character(struct translation *t, uint32_t code)
{
	if (is_alphanumeric(code))
		buf_add_char(t->out, (char)code);
	else
		buf_printf(t->out, "\\x{%x}", code);
}

/* Reads up to `most` digits and returns how many. A huge value stays above LAST_CHARACTER. */
static size_t take_digits(struct translation *t, unsigned base, size_t most, uint32_t *value)
{
	size_t count = 0;

	for (*value = 0; count < most && t->rest.len; count++) {
		int digit = ascii_hex_value(t->rest.ptr[0]);

		if (digit < 0 || digit >= (int)base)
			break;
		if (*value <= LAST_CHARACTER)
			*value = *value * base + (uint32_t)digit;
		t->rest = str_skip(t->rest, 1);
	}
	return count;
}

/* Reads what follows a backslash, which must stand for one character. */
static bool take_escaped(struct translation *t, uint32_t *code)
{
	if (!t->rest.len)
		return refuse(t, "it ends in a backslash");
	if (next_is_in(t, "0123456789")) {
		size_t digits = take_digits(t, 8, 3, code);

		return digits > 1 || (digits && !*code) ||
		       refuse(t, "back-references are not supported");
	}
	if (take(t, "x")) {
		bool valid = take(t, "{") ? take_digits(t, 16, SIZE_MAX, code) && take(t, "}")
					  : take_digits(t, 16, 2, code) == 2;

		return (valid && *code <= LAST_CHARACTER) || refuse(t, "a \\x escape is invalid");
	}

	size_t control = str_find_char(STR("afnrtv"), t->rest.ptr[0]);

	*code = take_character(t);
	if (control != STR_NOT_FOUND)
		*code = (unsigned char)"\a\f\n\r\t\v"[control];
	return (*code < 0x80 && !is_alphanumeric(*code)) || refuse(t, "an escape is unknown");
}

/* Reads one character, escaped or not. */
static bool take_literal(struct translation *t, uint32_t *code)
{
	if (take(t, "\\"))
		return take_escaped(t, code);
	*code = take_character(t);
	return true;
}

static bool is_word(struct str text, const char *also_allowed)
{
	for (size_t i = 0; i < text.len; i++)
		if (!ascii_is_alphanumeric(text.ptr[i]) &&
		    !str_has_char(str_from(also_allowed), text.ptr[i]))
			return false;
	return text.len > 0;
}

/* Translates a class name that PCRE2 lacks or reads differently. Other names are kept. */
static struct str unicode_class_name(struct str name, unsigned flags)
{
	static const struct {
		const char *go, *pcre2;
		unsigned flags;
	} names[] = {
		{"Lu", "L&", FOLD_CASE}, {"Ll", "L&", FOLD_CASE}, {"Lt", "L&", FOLD_CASE},
		{"LC", "L&", 0},	 {"Letter", "L", 0},	  {"Mark", "M", 0},
		{"Number", "N", 0},	 {"digit", "Nd", 0},	  {"Punctuation", "P", 0},
		{"Symbol", "S", 0},	 {"Separator", "Z", 0},	  {"Other", "C", 0},
	};

	for (size_t i = 0; i < COUNT_OF(names); i++)
		if ((flags & names[i].flags) == names[i].flags &&
		    str_eq_ignoring_case(name, str_from(names[i].go)))
			return str_from(names[i].pcre2);
	return name;
}

/* Translates what follows \p or \P. */
static bool unicode_class(struct translation *t, bool negated, unsigned flags)
{
	struct str name = t->rest;

	if (!take(t, "{")) {
		take_character(t);
		name.len -= t->rest.len;
	} else if (!str_cut(t->rest, '}', &name, &t->rest)) {
		return refuse(t, "a } is missing");
	}
	negated ^= str_strip_prefix(&name, STR("^"));
	if (!is_word(name, "_- "))
		return refuse(t, "a Unicode class is unknown");
	name = unicode_class_name(name, flags);
	buf_printf(t->out, "\\%c{%.*s}", negated ? 'P' : 'p', STR_ARG(name));
	return true;
}

static bool at_class_escape(const struct translation *t)
{
	return t->rest.len > 1 && t->rest.ptr[0] == '\\' &&
	       str_has_char(STR("dDsSwWpP"), t->rest.ptr[1]);
}

/* Writes the members of the class, for use between brackets. Go's \s has no vertical tab. */
static bool class_escape(struct translation *t, unsigned flags)
{
	take(t, "\\");

	char letter = (char)take_character(t);

	if (letter == 'p' || letter == 'P')
		return unicode_class(t, letter == 'P', flags);
	if (letter == 's')
		put(t, "\\t\\n\\f\\r ");
	else if (letter == 'S')
		put(t, "\\S\\x0b");
	else
		buf_printf(t->out, "\\%c", letter);
	return true;
}

/* Translates a class such as [:alpha:], whose ":]" is at offset `end`. */
static bool posix_class(struct translation *t, size_t end)
{
	static const char *const names[] = {"alnum", "alpha", "ascii", "blank", "cntrl",
					    "digit", "graph", "lower", "print", "punct",
					    "space", "upper", "word",  "xdigit"};
	struct str name = str_slice(t->rest, 2, end);

	str_strip_prefix(&name, STR("^"));
	buf_add(t->out, str_slice(t->rest, 0, end + 2));
	t->rest = str_skip(t->rest, end + 2);
	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (str_is(name, names[i]))
			return true;
	return refuse(t, "a [:class:] is unknown");
}

static bool class_member(struct translation *t, unsigned flags)
{
	uint32_t low, high;

	if (str_starts_with(t->rest, STR("[:"))) {
		size_t name_len = str_find(str_skip(t->rest, 2), STR(":]"));

		if (name_len != STR_NOT_FOUND)
			return posix_class(t, name_len + 2);
	}
	if (at_class_escape(t))
		return class_escape(t, flags);
	if (!take_literal(t, &low))
		return false;
	put_character(t, low);
	if (t->rest.len < 2 || t->rest.ptr[1] == ']' || !take(t, "-"))
		return true;
	if (!take_literal(t, &high))
		return false;
	put(t, "-");
	put_character(t, high);
	return low <= high || refuse(t, "a range runs backwards");
}

/* Translates what follows "[". A "]" in first place is a member of the class. */
static bool bracket_class(struct translation *t, unsigned flags)
{
	put(t, take(t, "^") ? "[^" : "[");
	do {
		if (!t->rest.len)
			return refuse(t, "a ] is missing");
		if (!class_member(t, flags))
			return false;
	} while (!take(t, "]"));
	put(t, "]");
	return true;
}

static void start_operand(struct translation *t, struct group *group, bool is_unit)
{
	group->operand = t->out->len;
	group->operand_copies = 1;
	group->operand_is_unit = is_unit;
}

/* Translates one character or one class of characters. `quoted` is true inside \Q...\E. */
static bool character_set(struct translation *t, struct group *group, bool quoted)
{
	bool folds = group->flags & FOLD_CASE;
	bool ok = true;
	uint32_t code = 0;

	start_operand(t, group, true);
	put(t, folds ? "(?i:" : "");
	if (quoted) {
		put_character(t, take_character(t));
	} else if (take(t, ".")) {
		put(t, group->flags & DOT_ALL ? "(?s:.)" : ANY_BUT_LINE_FEED);
	} else if (take(t, "[")) {
		ok = bracket_class(t, group->flags);
	} else if (at_class_escape(t)) {
		put(t, "[");
		ok = class_escape(t, group->flags);
		put(t, "]");
	} else {
		ok = take_literal(t, &code);
		put_character(t, code);
	}
	put(t, folds ? ")" : "");
	return ok;
}

/* Reads an assertion and returns PCRE2's form of it, or NULL if none comes next. */
static const char *take_assertion(struct translation *t, unsigned flags)
{
	if (take(t, "^"))
		return flags & MULTI_LINE ? "(?<![^\\n])" : "\\A";
	if (take(t, "$"))
		return flags & MULTI_LINE ? "(?![^\\n])" : "\\z";
	if (take(t, "\\A"))
		return "\\A";
	if (take(t, "\\z"))
		return "\\z";
	if (take(t, "\\b"))
		return "\\b";
	return take(t, "\\B") ? "\\B" : NULL;
}

static bool take_count(struct translation *t, int *count)
{
	bool starts_with_zero = next_is_in(t, "0");
	uint32_t value;
	size_t digits = take_digits(t, 10, SIZE_MAX, &value);

	*count = (int)value;
	return digits == 1 || (digits && !starts_with_zero);
}

/* A "{" that starts no well-formed count is an ordinary character, and is left unread. */
static bool take_repeat(struct translation *t, int *least, int *most)
{
	struct str start = t->rest;

	*least = next_is_in(t, "+");
	*most = next_is_in(t, "?") ? 1 : UNBOUNDED;
	if (take(t, "*") || take(t, "+") || take(t, "?"))
		return true;
	if (take(t, "{") && take_count(t, least)) {
		if (take(t, ",}"))
			return true;
		*most = *least;
		if ((!take(t, ",") || take_count(t, most)) && take(t, "}"))
			return true;
	}
	t->rest = start;
	return false;
}

static void enclose_operand(struct translation *t, size_t start)
{
	struct str opening = STR("(?:");
	size_t len = t->out->len - start;

	buf_add(t->out, opening);
	memmove(t->out->ptr + start + opening.len, t->out->ptr + start, len);
	memcpy(t->out->ptr + start, opening.ptr, opening.len);
	put(t, ")");
}

static bool repeat(struct translation *t, struct group *group, int least, int most)
{
	int count = most == UNBOUNDED ? least : most;

	if (!group->operand_copies)
		return refuse(t, "there is nothing to repeat");
	if (count < least || count > (int)(MOST_REPEATS / group->operand_copies))
		return refuse(t, "a repeat count is out of range");
	if (count)
		group->operand_copies *= (unsigned)count;
	if (group->operand_copies > group->copies)
		group->copies = group->operand_copies;
	if (!group->operand_is_unit)
		enclose_operand(t, group->operand);
	/* PCRE2's DFA runs out of states on a long text for `.+`, but not for `..*`. */
	if (least == 1 && most == UNBOUNDED &&
	    str_is(str_skip(buf_str(t->out), group->operand), ANY_BUT_LINE_FEED)) {
		put(t, ANY_BUT_LINE_FEED);
		least = 0;
	}
	buf_printf(t->out, "{%d,", least);
	if (most != UNBOUNDED)
		buf_printf(t->out, "%d", most);
	put(t, "}");
	take(t, "?");
	group->operand_is_unit = false;
	group->after_repeat = true;
	return true;
}

/* Reads the "i-s" of "(?i-s)" or "(?i-s:". */
static bool take_flags(struct translation *t, unsigned *flags)
{
	while (next_is_in(t, FLAG_LETTERS.ptr))
		*flags |= 1U << str_find_char(FLAG_LETTERS, (char)take_character(t));
	if (take(t, "-") && !next_is_in(t, FLAG_LETTERS.ptr))
		return false;
	while (next_is_in(t, FLAG_LETTERS.ptr))
		*flags &= ~(1U << str_find_char(FLAG_LETTERS, (char)take_character(t)));
	return next_is_in(t, ":)");
}

static bool group_contents(struct translation *t, struct group *group);

/* Translates what follows "(". */
static bool parentheses(struct translation *t, struct group *outer)
{
	struct group inner = {.depth = outer->depth + 1, .flags = outer->flags, .copies = 1};
	struct str name;

	if (take(t, "?=") || take(t, "?!") || take(t, "?<=") || take(t, "?<!"))
		return refuse(t, "look-ahead and look-behind are not supported");
	if (take(t, "?P<") || take(t, "?<")) {
		if (!str_cut(t->rest, '>', &name, &t->rest) || !is_word(name, "_"))
			return refuse(t, "a group's name is invalid");
	} else if (take(t, "?")) {
		if (!take_flags(t, &inner.flags))
			return refuse(t, "what follows (? is not supported");
		if (take_character(t) == ')') {
			outer->flags = inner.flags;
			return true;
		}
	}
	if (inner.depth > REGEXP_MOST_NESTING)
		return refuse(t, "it nests too deeply");
	start_operand(t, outer, true);
	put(t, "(?:");
	if (!group_contents(t, &inner))
		return false;
	put(t, ")");
	outer->operand_copies = inner.copies;
	if (inner.copies > outer->copies)
		outer->copies = inner.copies;
	return take(t, ")") || refuse(t, "a ) is missing");
}

static bool element(struct translation *t, struct group *group)
{
	int least, most;

	if (take_repeat(t, &least, &most))
		return group->after_repeat ? refuse(t, "one repeat follows another")
					   : repeat(t, group, least, most);
	group->after_repeat = false;

	const char *assertion = take_assertion(t, group->flags);

	if (assertion) {
		start_operand(t, group, false);
		put(t, assertion);
	} else if (take(t, "|")) {
		group->operand_copies = 0;
		put(t, "|");
	} else if (take(t, "\\Q")) {
		while (t->rest.len && !take(t, "\\E"))
			character_set(t, group, true);
	} else {
		return take(t, "(") ? parentheses(t, group) : character_set(t, group, false);
	}
	return true;
}

static bool group_contents(struct translation *t, struct group *group)
{
	while (t->rest.len && !next_is_in(t, ")"))
		if (!element(t, group))
			return false;
	return true;
}

const char *regexp_translate(struct str pattern, struct buf *out)
{
	struct translation t = {.rest = pattern, .out = out};

	if (group_contents(&t, &(struct group){.copies = 1}) && t.rest.len)
		return "a ) has no (";
	return t.problem;
}
