/* Scans a text for what it holds, and picks the style that go-yaml's emitters would use. */
#ifndef KUSTC_YAML_WRITE_STYLE_H
#define KUSTC_YAML_WRITE_STYLE_H

#include "yaml/tree/number.h"
#include "yaml/tree/scalar.h"
#include "yaml/tree/short_text.h"

enum text_trait {
	TEXT_SPACE = 1 << 0,
	TEXT_LINE_FEED = 1 << 1,
	TEXT_INDICATOR = 1 << 2, /* would be taken for syntax unless quoted */
	TEXT_SPACE_AFTER_BREAK = 1 << 3,
	TEXT_SPACE_BEFORE_BREAK = 1 << 4,
	TEXT_TRAILING_SPACE = 1 << 5,
	TEXT_BEYOND_ASCII = 1 << 6,
	TEXT_TAB = 1 << 7,
	TEXT_OTHER_BREAK = 1 << 8, /* CR, U+0085, U+2028 or U+2029 */
	TEXT_UNPRINTABLE = 1 << 9, /* needs an escape, or is not UTF-8 */
	TEXT_UNREADABLE = 1 << 10, /* JSON leaves it unescaped, and YAML then refuses it */
	TEXT_BREAK = TEXT_LINE_FEED | TEXT_OTHER_BREAK,
};

/* A text with its traits, so that it is scanned once. */
struct scanned {
	struct str text;
	unsigned traits;
};

struct scanned text_scan(struct str text);

/* Returns the width of the line break that `text` starts with, or 0. */
size_t text_break_width(struct str text);

/* Returns the offset of the first line break from `start` on, or the length of the text. */
size_t scanned_line_end(const struct scanned *scanned, size_t start);

/* Returns the end of the run of line breaks at `at`. */
size_t text_skip_breaks(struct str text, size_t at);

/* What the header of a block scalar must say to keep the breaks that end `text`. */
enum chomping { CHOMP_STRIP, CHOMP_CLIP, CHOMP_KEEP };

enum chomping text_chomping(struct str text);

/*
 * Whether go-yaml v3 writes a second line feed after each unindented line of a `>` scalar. It
 * should ask whether the next line is indented, but asks about the first one.
 */
bool folded_doubles_feeds(struct str text);

/* Whether go-yaml writes the character as it is inside double quotes, tabs and breaks aside. */
bool unicode_is_printable(uint32_t code);

/* A scalar that replaces a flow collection inherits STYLE_FLOW, which then means plain. */
static inline bool node_has_plain_style(const struct node *node)
{
	return node->style == STYLE_PLAIN || node->style == STYLE_FLOW;
}

/* Where a scalar stands. A `context` parameter holds a union of these flags. */
enum scalar_context { CONTEXT_BLOCK = 0, CONTEXT_FLOW = 1 << 0, CONTEXT_SIMPLE_KEY = 1 << 1 };

enum { LONGEST_SIMPLE_KEY = 128 };

/* Whether a key may stand before its colon, rather than after a `?`. */
static inline bool text_is_simple_key(const struct scanned *key)
{
	return key->text.len <= LONGEST_SIMPLE_KEY && !(key->traits & TEXT_BREAK);
}

/* The style in which go-yaml v3 writes a scalar node whose text is `scanned`. */
enum node_style style_of_node(const struct node *node, const struct scanned *scanned,
			      unsigned context);

/* The style in which go-yaml marshals a Go string inside a block collection. */
enum node_style style_of_string(const struct scanned *scanned, enum yaml_dialect dialect);

/*
 * Whether the text is a short word that needs no quotes in block style. It may say no to such a
 * word. `copy` has room for SHORT_TEXT bytes, and holds the text if the answer is yes.
 */
static inline bool text_copy_if_word(char *copy, struct str text)
{
	return text.len && text.len <= SHORT_TEXT && ascii_is_letter(text.ptr[0]) &&
	       text.ptr[text.len - 1] != ':' && short_text_copy(copy, text) &&
	       (text.len > SCALAR_LONGEST_WORD || scalar_resolve_setting(text) == TAG_STR);
}

#endif
