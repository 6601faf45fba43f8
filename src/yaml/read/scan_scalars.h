/*
 * The text of each style of scalar. A function starts with the cursor on the scalar's first byte,
 * and returns false if the scanner must decline the document. Private to the scanner.
 */
#ifndef KUSTC_YAML_READ_SCAN_SCALARS_H
#define KUSTC_YAML_READ_SCAN_SCALARS_H

#include "base/core/buf.h"
#include "yaml/read/scan_cursor.h"

/* A scalar that is not written as it reads is put together in `buffer` and copied to `arena`. */
struct scalar_space {
	struct arena *arena;
	struct buf buffer;
};

/* Whether a plain scalar may start at the cursor. */
static inline bool scan_starts_plain(const struct scan_cursor *cursor, bool in_flow)
{
	static const bool is_indicator[256] = {
		['-'] = true, ['?'] = true, [':'] = true, [','] = true, ['['] = true,
		[']'] = true, ['{'] = true, ['}'] = true, ['#'] = true, ['&'] = true,
		['*'] = true, ['!'] = true, ['|'] = true, ['>'] = true, ['\''] = true,
		['"'] = true, ['%'] = true, ['@'] = true, ['`'] = true, ['\n'] = true,
	};
	char c = scan_peek(cursor);

	if (!is_indicator[(unsigned char)c])
		return true;
	return (c == '-' || (!in_flow && (c == '?' || c == ':'))) &&
	       !scan_is_separator(cursor, cursor->at + 1);
}

static inline byte_vector scan_plain_stops(byte_vector bytes, bool in_flow)
{
	enum { BRACKET_TO_BRACE = '{' - '[' };
	byte_vector stops = vector_unprintable(bytes) | (bytes == ':') | (bytes == '#');
	byte_vector braces = bytes | BRACKET_TO_BRACE;

	return in_flow ? stops | (bytes == ',') | (braces == '{') | (braces == '}') : stops;
}

/* How many of the bytes at `at`, where scan_plain_stops stopped, are part of the scalar. */
size_t scan_plain_continues(struct scan_cursor *cursor, const char *at, bool in_flow);

/*
 * Returns one line of a plain scalar, without the spaces after it. The cursor stops at what ends
 * it: a colon, a comment, a line feed, a flow indicator, or a character that the scanner does not
 * take, such as a tab.
 */
static inline struct str scan_plain_line(struct scan_cursor *cursor, bool in_flow)
{
	const char *start = cursor->at, *at = start;

	for (size_t width = 0;; at += width) {
		uint64_t found =
			vector_mask(scan_plain_stops(vector_load_before(at, cursor->end), in_flow));

		width = VECTOR_SIZE;
		if (!found)
			continue;
		at += mask_first_lane(found);

		char c = scan_byte(cursor, at);

		if (c == '\n' || (c == ':' && scan_is_separator(cursor, at + 1)))
			break;
		width = scan_plain_continues(cursor, at, in_flow);
		if (!width)
			break;
	}
	cursor->at = at;
	while (at > start && at[-1] == ' ')
		at--;
	return (struct str){start, (size_t)(at - start)};
}

/*
 * Adds to `*text`, the first line of a plain scalar, the lines that continue it: those indented
 * beyond `parent_column`. The cursor starts and stops where scan_plain_line leaves it.
 */
void scan_plain_rest(struct scan_cursor *cursor, struct scalar_space *space,
		     ptrdiff_t parent_column, struct str *text);

/* Reads a '...' or "..." scalar, and stops after its closing quote. */
bool scan_quoted(struct scan_cursor *cursor, struct scalar_space *space, struct str *text);

/* Reads a `|` or `>` scalar, and stops at the start of the first line that is no part of it. */
bool scan_block_scalar(struct scan_cursor *cursor, struct scalar_space *space,
		       ptrdiff_t parent_column, struct str *text);

#endif
