/*
 * The scanner's place in its text, and the ways in which it moves over a line. Nothing here reads
 * at or past `end`. Private to the scanner; see scanner.h.
 */
#ifndef KUSTC_YAML_READ_SCAN_CURSOR_H
#define KUSTC_YAML_READ_SCAN_CURSOR_H

#include "base/core/str.h"
#include "base/core/vector.h"

/* The column of the end of the text, and of the collection around a root. */
enum { NO_COLUMN = -1 };

struct scan_cursor {
	const char *at, *end;
	const char *line; /* where the line of `at` starts */
	ptrdiff_t column; /* of the first token on that line; set by scan_next_line */
	bool passed_non_ascii; /* set when such a character is passed, and cleared by the caller */
};

/* The end of the text reads as a line feed, so a last line needs none of its own. */
static inline char scan_byte(const struct scan_cursor *cursor, const char *at)
{
	return (char)(at < cursor->end ? *at : '\n');
}

static inline char scan_peek(const struct scan_cursor *cursor)
{
	return scan_byte(cursor, cursor->at);
}

static inline bool scan_is_separator(const struct scan_cursor *cursor, const char *at)
{
	return scan_byte(cursor, at) == ' ' || scan_byte(cursor, at) == '\n';
}

static inline const char *scan_past_spaces(const struct scan_cursor *cursor, const char *at)
{
	for (;; at += VECTOR_SIZE) {
		uint64_t others = vector_mask(vector_load_before(at, cursor->end) != ' ');

		if (others)
			return at + mask_first_lane(others);
	}
}

/* Between two tokens of a line there is rarely more than one space, so this takes no vectors. */
static inline void scan_skip_spaces(struct scan_cursor *cursor)
{
	const char *at = cursor->at;

	while (scan_byte(cursor, at) == ' ')
		at++;
	cursor->at = at;
}

/*
 * Returns the width of the character beyond ASCII at `at`, or 0 if the scanner does not take it:
 * it is invalid, a control character, a line break or a byte order mark.
 */
size_t scan_wide_character(struct scan_cursor *cursor, const char *at);

/*
 * Returns the first `stop`, `other_stop` or line feed from `at` on, or the end. It returns sooner
 * at a character that the scanner does not take.
 */
static inline const char *scan_find(struct scan_cursor *cursor, const char *at, char stop,
				    char other_stop)
{
	for (;;) {
		byte_vector bytes = vector_load_before(at, cursor->end);
		uint64_t found = vector_mask(vector_unprintable(bytes) | (bytes == (int8_t)stop) |
					     (bytes == (int8_t)other_stop));

		if (!found) {
			at += VECTOR_SIZE;
			continue;
		}
		at += mask_first_lane(found);

		char c = scan_byte(cursor, at);
		size_t width = c & 0x80 ? scan_wide_character(cursor, at) : c == '\t';

		if (!width)
			return at;
		at += width;
	}
}

static inline const char *scan_find_line_end(struct scan_cursor *cursor, const char *at)
{
	return scan_find(cursor, at, '\n', '\n');
}

/* Whether a line that starts at `at` begins with `---` or `...`, which may end the document. */
static inline bool scan_at_marker(const struct scan_cursor *cursor, const char *at)
{
	return cursor->end - at >= 3 && (*at == '-' || *at == '.') && at[1] == *at && at[2] == *at;
}

/*
 * Moves from the start of a line to the next token, past empty lines and comments, and sets
 * `column`. Fails at a document marker, and at a character that the scanner does not take.
 */
static inline bool scan_next_line(struct scan_cursor *cursor)
{
	for (const char *line = cursor->at;;) {
		const char *at = scan_past_spaces(cursor, line);
		char c = scan_byte(cursor, at);

		if (c == '#') {
			at = scan_find_line_end(cursor, at);
			if (scan_byte(cursor, at) != '\n')
				return false;
		} else if (c != '\n') {
			cursor->at = at;
			cursor->line = line;
			cursor->column = at - line;
			return at > line || !scan_at_marker(cursor, at);
		}
		if (at == cursor->end) {
			cursor->at = at;
			cursor->column = NO_COLUMN;
			return true;
		}
		line = at + 1;
	}
}

/* Moves to the start of the next line. Fails unless only spaces and a comment come before it. */
static inline bool scan_finish_line(struct scan_cursor *cursor)
{
	if (scan_peek(cursor) != '\n') {
		scan_skip_spaces(cursor);
		if (scan_peek(cursor) == '#')
			cursor->at = scan_find_line_end(cursor, cursor->at);
		if (scan_peek(cursor) != '\n')
			return false;
	}
	cursor->at += cursor->at < cursor->end;
	return true;
}

#endif
