#include "yaml/write/style.h"

#include "base/core/lines.h"
#include "base/core/utf8.h"
#include "base/core/vector.h"
#include "yaml/tree/timestamp.h"

enum { DELETE = 0x7F };

_Static_assert((int)SHORT_TEXT >= (int)VECTOR_SIZE, "any other text is longer than a vector");

/* A vector lane has too few bits for every trait, so this bit asks for scan_characters instead. */
enum { LANE_UNUSUAL = TEXT_BEYOND_ASCII };

static const bool opens_syntax[256] = {
	['#'] = true, [','] = true, ['['] = true, [']'] = true, ['{'] = true, ['}'] = true,
	['&'] = true, ['*'] = true, ['!'] = true, ['|'] = true, ['>'] = true, ['\''] = true,
	['"'] = true, ['%'] = true, ['@'] = true, ['`'] = true, [' '] = true,
};

static bool is_break(uint32_t code)
{
	return code == '\n' || code == '\r' || code == UNICODE_NEXT_LINE ||
	       code == UNICODE_LINE_SEPARATOR || code == UNICODE_PARAGRAPH_SEPARATOR;
}

size_t text_break_width(struct str text)
{
	uint32_t code;
	size_t width = utf8_decode(text, &code);

	return width && is_break(code) ? width : 0;
}

size_t scanned_line_end(const struct scanned *scanned, size_t start)
{
	struct str text = scanned->text;

	if (!(scanned->traits & TEXT_OTHER_BREAK)) {
		size_t found = str_find_char(str_skip(text, start), '\n');

		return found == STR_NOT_FOUND ? text.len : start + found;
	}
	while (start < text.len && !text_break_width(str_skip(text, start)))
		start++;
	return start;
}

size_t text_skip_breaks(struct str text, size_t at)
{
	for (size_t width; (width = text_break_width(str_skip(text, at)));)
		at += width;
	return at;
}

static bool strip_last_break(struct str *text)
{
	if (!text->len)
		return false;

	size_t last = utf8_character_start(*text, text->len - 1);

	if (!text_break_width(str_skip(*text, last)))
		return false;
	text->len = last;
	return true;
}

enum chomping text_chomping(struct str text)
{
	if (!strip_last_break(&text))
		return CHOMP_STRIP;
	return !text.len || strip_last_break(&text) ? CHOMP_KEEP : CHOMP_CLIP;
}

bool folded_doubles_feeds(struct str text)
{
	size_t first = text_skip_breaks(text, 0);

	return first < text.len && !is_blank(text.ptr[first]);
}

bool unicode_is_printable(uint32_t code)
{
	if (code < 0xA0)
		return code >= ' ' && code < DELETE;
	return code <= UNICODE_REPLACEMENT && code != UNICODE_BYTE_ORDER_MARK;
}

static unsigned traits_of_character(uint32_t code, uint32_t previous)
{
	if (code == ' ')
		return TEXT_SPACE | (previous == ':' ? TEXT_INDICATOR : 0) |
		       (is_break(previous) ? TEXT_SPACE_AFTER_BREAK : 0);
	if (code > ' ' && code < DELETE)
		return code == '#' && previous == ' ' ? TEXT_INDICATOR : 0;
	if (code == '\t')
		return TEXT_TAB;

	unsigned traits = code > DELETE ? TEXT_BEYOND_ASCII : 0;

	if (is_break(code))
		traits |= (code == '\n' ? TEXT_LINE_FEED : TEXT_OTHER_BREAK) |
			  (previous == ' ' ? TEXT_SPACE_BEFORE_BREAK : 0);
	if (code == '\n' || unicode_is_printable(code))
		return traits;
	if ((code >= DELETE && code < 0xA0 && code != UNICODE_NEXT_LINE) || code == 0xFFFE ||
	    code == 0xFFFF)
		traits |= TEXT_UNREADABLE;
	return traits | TEXT_UNPRINTABLE;
}

static unsigned scan_characters(struct str text)
{
	unsigned traits = 0;
	uint32_t previous = 0;

	for (size_t at = 0; at < text.len;) {
		uint32_t code = (unsigned char)text.ptr[at];
		size_t width = code <= DELETE ? 1 : utf8_decode(str_skip(text, at), &code);

		traits |= width ? traits_of_character(code, previous)
				: TEXT_UNPRINTABLE | TEXT_BEYOND_ASCII;
		previous = width ? code : 0;
		at += width ? width : 1;
	}
	return traits;
}

static unsigned union_of_lanes(byte_vector lanes)
{
	uint64_t word = ((word_vector)lanes)[0] | ((word_vector)lanes)[1];

	word |= word >> 32;
	word |= word >> 16;
	return (word | word >> 8) & 0xFF;
}

/* Bytes above ASCII are negative here. */
static byte_vector unusual_lanes(byte_vector bytes)
{
	return ((bytes < ' ') & (bytes != '\n')) | (bytes == DELETE);
}

/* The text is longer than a vector. Each lane looks at one byte and the byte before it. */
static unsigned scan_vectors(struct str text)
{
	byte_vector unusual = unusual_lanes(vector_load(text.ptr));
	byte_vector spaces = vector_load(text.ptr) == ' ';
	byte_vector feeds = vector_load(text.ptr) == '\n';
	byte_vector indicators = {0};
	byte_vector after_break = {0};
	byte_vector before_break = {0};
	size_t last = text.len - VECTOR_SIZE;

	for (size_t at = 1;; at = at + VECTOR_SIZE < last ? at + VECTOR_SIZE : last) {
		byte_vector previous = vector_load(text.ptr + at - 1);
		byte_vector bytes = vector_load(text.ptr + at);

		unusual |= unusual_lanes(bytes);
		spaces |= bytes == ' ';
		feeds |= bytes == '\n';
		indicators |=
			((previous == ':') & (bytes == ' ')) | ((previous == ' ') & (bytes == '#'));
		after_break |= (previous == '\n') & (bytes == ' ');
		before_break |= (previous == ' ') & (bytes == '\n');
		if (at == last)
			break;
	}
	return union_of_lanes((unusual & LANE_UNUSUAL) | (spaces & TEXT_SPACE) |
			      (feeds & TEXT_LINE_FEED) | (indicators & TEXT_INDICATOR) |
			      (after_break & TEXT_SPACE_AFTER_BREAK) |
			      (before_break & TEXT_SPACE_BEFORE_BREAK));
}

static bool starts_like_syntax(struct str text)
{
	unsigned char first = (unsigned char)text.ptr[0];

	if (ascii_is_letter((char)first))
		return false;
	if ((first == '-' || first == '?') && (text.len == 1 || text.ptr[1] == ' '))
		return true;
	return opens_syntax[first] || str_starts_with(text, STR("---")) ||
	       str_starts_with(text, STR("..."));
}

struct scanned text_scan(struct str text)
{
	if (!text.len)
		return (struct scanned){text, 0};

	unsigned traits = 0;
	char last = text.ptr[text.len - 1];

	if (text.len > SHORT_TEXT)
		traits = scan_vectors(text);
	else if (!short_text_copy((char[SHORT_TEXT]){0}, text))
		traits = LANE_UNUSUAL;
	if (traits & LANE_UNUSUAL)
		traits = scan_characters(text);
	if (last == ' ')
		traits |= TEXT_TRAILING_SPACE;
	if (last == ':' || starts_like_syntax(text))
		traits |= TEXT_INDICATOR;
	return (struct scanned){text, traits};
}

static bool has_flow_indicator(struct str text)
{
	for (size_t i = 0; i < text.len; i++)
		if (str_has_char(STR(",?:[]{}"), text.ptr[i]))
			return true;
	return false;
}

static bool plain_fits(const struct scanned *scanned, unsigned context)
{
	if (scanned->traits & ~(TEXT_SPACE | TEXT_BEYOND_ASCII))
		return false;
	if (!scanned->text.len)
		return context == CONTEXT_BLOCK;
	return !(context & CONTEXT_FLOW) || !has_flow_indicator(scanned->text);
}

/* Returns `wanted`, or the nearest style that can hold the text in `context`. */
static inline enum node_style style_that_fits(enum node_style wanted, const struct scanned *scanned,
					      unsigned context, enum yaml_dialect dialect)
{
	enum {
		NEEDS_ESCAPES = TEXT_UNPRINTABLE | TEXT_SPACE_BEFORE_BREAK,
		NOT_IN_SINGLE = NEEDS_ESCAPES | TEXT_TAB | TEXT_SPACE_AFTER_BREAK,
		NOT_IN_BLOCK = NEEDS_ESCAPES | TEXT_TRAILING_SPACE,
	};

	if (wanted == STYLE_LITERAL || wanted == STYLE_FOLDED) {
		unsigned barred = NOT_IN_BLOCK | (dialect == DIALECT_V2 ? TEXT_TAB : 0);
		bool fits = context == CONTEXT_BLOCK && scanned->text.len &&
			    !(scanned->traits & barred);

		return fits ? wanted : STYLE_DOUBLE;
	}
	if (wanted == STYLE_DOUBLE || (scanned->traits & NOT_IN_SINGLE))
		return STYLE_DOUBLE;
	return wanted != STYLE_SINGLE && plain_fits(scanned, context) ? STYLE_PLAIN : STYLE_SINGLE;
}

enum node_style style_of_node(const struct node *node, const struct scanned *scanned,
			      unsigned context)
{
	enum node_style wanted = node->style;

	if (node_has_plain_style(node)) {
		enum node_tag spelled = scalar_resolve(scanned->text);

		if (scanned->traits & TEXT_LINE_FEED)
			wanted = STYLE_LITERAL;
		else if (node->tag == TAG_STR && !node->tagged && spelled != TAG_STR &&
			 spelled != TAG_MERGE)
			wanted = STYLE_DOUBLE;
	}
	return style_that_fits(wanted, scanned, context, DIALECT_V3);
}

static size_t skip_digits_and_underscores(struct str text, size_t at)
{
	while (at < text.len && (ascii_is_digit(text.ptr[at]) || text.ptr[at] == '_'))
		at++;
	return at;
}

/* YAML 1.1 reads `1:30` and `22:22.5` as numbers. go-yaml does not, but it quotes them. */
static bool is_base_60(struct str text)
{
	size_t start = text.ptr[0] == '-' || text.ptr[0] == '+';

	if (start == text.len || !ascii_is_digit(text.ptr[start]))
		return false;

	size_t whole_end = skip_digits_and_underscores(text, start);
	size_t at = whole_end;

	while (at + 1 < text.len && text.ptr[at] == ':' && ascii_is_digit(text.ptr[at + 1])) {
		at += 2;
		if (at < text.len && text.ptr[at - 1] <= '5' && ascii_is_digit(text.ptr[at]))
			at++;
	}
	if (at == whole_end)
		return false;
	if (at < text.len && text.ptr[at] == '.')
		at = skip_digits_and_underscores(text, at + 1);
	return at == text.len;
}

/* Whether some version of YAML would take the text, unquoted, for another type. */
static bool looks_typed(struct str text, enum yaml_dialect dialect)
{
	enum node_tag tag = scalar_resolve_setting(text);
	struct timestamp time;

	if (tag != TAG_STR)
		return tag != TAG_MERGE;
	if (text.ptr[0] > '9')
		return false;
	return is_base_60(text) || timestamp_parse(text, &time) ||
	       (dialect == DIALECT_V3 && scalar_resolve(text) != TAG_STR);
}

enum node_style style_of_string(const struct scanned *scanned, enum yaml_dialect dialect)
{
	if (scanned->traits & TEXT_LINE_FEED)
		return style_that_fits(STYLE_LITERAL, scanned, CONTEXT_BLOCK, dialect);
	if (looks_typed(scanned->text, dialect))
		return STYLE_DOUBLE;
	return style_that_fits(STYLE_PLAIN, scanned, CONTEXT_BLOCK, dialect);
}
