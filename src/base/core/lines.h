/* Small scans over the lines of YAML text. A line ends in LF, CR or both. */
#ifndef KUSTC_BASE_CORE_LINES_H
#define KUSTC_BASE_CORE_LINES_H

#include "base/core/str.h"

static inline bool is_blank(char c)
{
	return c == ' ' || c == '\t';
}

static inline size_t skip_blanks(struct str text, size_t offset)
{
	while (offset < text.len && is_blank(text.ptr[offset]))
		offset++;
	return offset;
}

static inline bool is_line_break(char c)
{
	return c == '\n' || c == '\r';
}

/* These two find the bounds of the line that holds `offset`, without its line break. */
static inline size_t text_line_start(struct str text, size_t offset)
{
	while (offset && !is_line_break(text.ptr[offset - 1]))
		offset--;
	return offset;
}

static inline size_t text_line_end(struct str text, size_t offset)
{
	while (offset < text.len && !is_line_break(text.ptr[offset]))
		offset++;
	return offset;
}

/* Returns the offset of the next byte outside white space and comments, or `text.len`. */
static inline size_t skip_comments(struct str text, size_t offset)
{
	while (offset < text.len) {
		char c = text.ptr[offset];

		if (c == '#')
			offset = text_line_end(text, offset);
		else if (is_blank(c) || is_line_break(c))
			offset++;
		else
			break;
	}
	return offset;
}

/* The line above the one that starts at `start`, which is not 0. */
static inline struct str line_above(struct str text, size_t start)
{
	size_t end = start - 1;

	if (end && text.ptr[end] == '\n' && text.ptr[end - 1] == '\r')
		end--;
	return str_slice(text, text_line_start(text, end), end);
}

#endif
