#include "yaml/read/repair.h"

#include "base/core/lines.h"
#include "base/core/utf8.h"

/* The stand-ins are noncharacters, which Unicode sets aside for a program's own use. */
#define STAND_IN_PREFIX "\xEF\xB7"
#define BACKSLASH_STAND_IN STAND_IN_PREFIX "\x90"
#define COLON_STAND_IN STAND_IN_PREFIX "\x91"
#define BOM_STAND_IN STAND_IN_PREFIX "\x92"

enum {
	/* A repair may mend just one spot, so a limit keeps the reparsing from being quadratic. */
	MOST_ROUNDS = 64,
	MOST_ROUNDS_IF_LARGE = 6,
	LARGE_TEXT = 2 << 20,
};

static bool is_one_of(char c, const char *set)
{
	return c && strchr(set, c);
}

static char byte_at(struct str text, size_t offset)
{
	return (char)(offset < text.len ? text.ptr[offset] : '\0');
}

/* Counts one more repair, and returns false if that is too many. */
static bool count_round(struct repair *repair)
{
	return ++*repair->rounds <=
	       (repair->text.len > LARGE_TEXT ? MOST_ROUNDS_IF_LARGE : MOST_ROUNDS);
}

static size_t offset_of(struct repair *repair, size_t index)
{
	repair->cursor.text = repair->text;
	return char_cursor_offset(&repair->cursor, index);
}

static void replace_text(struct repair *repair, struct buf copy)
{
	buf_release(&repair->copy);
	repair->copy = copy;
	repair->text = buf_str(&copy);
	repair->cursor = (struct char_cursor){0};
}

/* Puts `replacement` for each byte of [start, end) that is in `set`. */
static bool overwrite(struct repair *repair, size_t start, size_t end, const char *set,
		      char replacement)
{
	struct buf copy = {0};

	if (!count_round(repair))
		return false;
	buf_add(&copy, repair->text);
	for (size_t i = start; i < end; i++)
		if (is_one_of(copy.ptr[i], set))
			copy.ptr[i] = replacement;
	replace_text(repair, copy);
	return true;
}

typedef bool offset_test(struct str text, size_t offset);

/* Puts `stand_in` for `original` at offset `known` and wherever `test` holds. */
static bool substitute(struct repair *repair, struct str original, struct str stand_in,
		       size_t known, offset_test *test)
{
	struct str text = repair->text;
	struct buf copy = {0};

	if (!repair->has_stand_ins &&
	    (str_contains(text, STR(BACKSLASH_STAND_IN)) ||
	     str_contains(text, STR(COLON_STAND_IN)) || str_contains(text, STR(BOM_STAND_IN))))
		return false;
	if (!count_round(repair))
		return false;
	for (size_t i = 0; i < text.len;) {
		if (str_starts_with(str_skip(text, i), original) && (i == known || test(text, i))) {
			buf_add(&copy, stand_in);
			i += original.len;
		} else {
			buf_add_char(&copy, text.ptr[i++]);
		}
	}
	replace_text(repair, copy);
	repair->has_stand_ins = true;
	return true;
}

static bool escapes_apostrophe(struct str text, size_t offset)
{
	size_t first = offset;

	if (byte_at(text, offset + 1) != '\'')
		return false;
	while (first && text.ptr[first - 1] == '\\')
		first--;
	return (offset - first) % 2 == 0;
}

/* Guesses whether a colon ends a plain scalar, as in `[host:]`. A later round mends a miss. */
static bool ends_plain_scalar(struct str text, size_t offset)
{
	if (!is_one_of(byte_at(text, offset + 1), ",?[]{}"))
		return false;
	while (offset && !is_one_of(text.ptr[offset - 1], " \t\r\n\"'[]{},:*&!"))
		if (!--offset || is_one_of(text.ptr[offset - 1], " \t\r\n[{,"))
			return true;
	return false;
}

static bool starts_line(struct str text, size_t offset)
{
	return !offset || is_line_break(text.ptr[offset - 1]);
}

static bool follows_comment_line(struct str text, size_t offset)
{
	size_t start = text_line_start(text, offset);

	if (skip_blanks(text, start) < offset)
		return false;
	while (start) {
		struct str line = line_above(text, start);
		size_t first = skip_blanks(line, 0);

		if (first < line.len)
			return line.ptr[first] == '#';
		start = (size_t)(line.ptr - text.ptr);
	}
	return false;
}

/* go-yaml v3 looks ahead for comments, and skips whatever white space leads to one. */
static bool repair_comment_tabs(struct repair *repair, size_t tab)
{
	struct str text = repair->text;
	size_t end = skip_blanks(text, tab), before = tab;

	while (before && text.ptr[before - 1] == ' ')
		before--;
	if (before && is_one_of(text.ptr[before - 1], "?:"))
		return byte_at(text, end) == '#' && overwrite(repair, tab, end, "\t", ' ');
	if (!follows_comment_line(text, tab))
		return false;
	end = skip_comments(text, tab);
	while (end > tab && text.ptr[end - 1] != '#')
		end--;
	return end > tab && overwrite(repair, tab, end, "\t", ' ');
}

/* To go-yaml, `,[]` are part of a tag, which is then unknown. A `;` has that effect in libyaml. */
static bool extend_tag(struct repair *repair, size_t offset)
{
	size_t end = offset;

	while (end < repair->text.len && !is_one_of(repair->text.ptr[end], " \t\r\n"))
		end++;
	return overwrite(repair, offset, end, ",[]", ';');
}

bool repair_problem(struct repair *repair, const yaml_parser_t *parser, bool comment_tabs)
{
	if (parser->error != YAML_SCANNER_ERROR)
		return false;

	size_t offset = offset_of(repair, parser->problem_mark.index);
	struct str problem = str_from(parser->problem), context = str_from(parser->context);
	char found = byte_at(repair->text, offset);

	if (found == '\\' && str_contains(problem, STR("unknown escape")))
		return escapes_apostrophe(repair->text, offset) &&
		       substitute(repair, STR("\\"), STR(BACKSLASH_STAND_IN), offset,
				  escapes_apostrophe);
	if (found == ':' && str_contains(problem, STR("unexpected ':'")))
		return substitute(repair, STR(":"), STR(COLON_STAND_IN), offset, ends_plain_scalar);
	if (found == '\t' && str_contains(problem, STR("cannot start any token")))
		return comment_tabs && repair_comment_tabs(repair, offset);
	if (is_one_of(found, ",[]") && str_ends_with(context, STR(" a tag")))
		return extend_tag(repair, offset);
	return false;
}

bool repair_tag_end(struct repair *repair, size_t index)
{
	size_t offset = offset_of(repair, index);
	struct str text = repair->text;

	if (byte_at(text, offset) == '&') {
		while (offset < text.len && !is_one_of(text.ptr[offset], " \t\r\n"))
			offset++;
		offset = skip_comments(text, offset);
	}
	if (byte_at(text, offset + 1) == '<')
		return false;
	while (offset < text.len && !is_one_of(text.ptr[offset], ", \t\r\n"))
		offset++;
	return byte_at(text, offset) == ',' && extend_tag(repair, offset);
}

bool repair_inner_boms(struct repair *repair, size_t length)
{
	struct str text = repair->text;

	if (!repair->has_stand_ins)
		text.len = length;
	for (size_t at = 0;; at++) {
		size_t found = str_find_char(str_skip(text, at), UTF8_BOM[0]);

		if (found == STR_NOT_FOUND)
			return false;
		at += found;
		if (starts_line(text, at) && str_starts_with(str_skip(text, at), STR(UTF8_BOM)))
			return substitute(repair, STR(UTF8_BOM), STR(BOM_STAND_IN), at,
					  starts_line);
	}
}

struct str repair_restore(struct arena *arena, struct str value, bool double_quoted)
{
	struct buf out = {0};

	while (value.len) {
		if (str_strip_prefix(&value, STR(BACKSLASH_STAND_IN))) {
			buf_add(&out, double_quoted ? STR("") : STR("\\"));
		} else if (str_strip_prefix(&value, STR(COLON_STAND_IN))) {
			buf_add_char(&out, ':');
		} else if (str_strip_prefix(&value, STR(BOM_STAND_IN))) {
			buf_add(&out, STR(UTF8_BOM));
		} else {
			buf_add_char(&out, value.ptr[0]);
			value = str_skip(value, 1);
		}
	}
	return buf_finish(&out, arena);
}
