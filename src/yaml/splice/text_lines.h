/* Scans over lines for those who rewrite a text in place. They add to base/core/lines.h. */
#ifndef KUSTC_YAML_SPLICE_TEXT_LINES_H
#define KUSTC_YAML_SPLICE_TEXT_LINES_H

#include "base/core/lines.h"

/* The offset after the line break that ends the line of `offset`, or the length of the text. */
static inline size_t next_line_start(struct str text, size_t offset)
{
	size_t end = text_line_end(text, offset);

	return end + (str_starts_with(str_skip(text, end), STR("\r\n")) ? 2 : end < text.len);
}

static inline size_t skip_blanks_backwards(struct str text, size_t offset)
{
	while (offset && is_blank(text.ptr[offset - 1]))
		offset--;
	return offset;
}

/* Whether only blanks come before `offset` on its line. */
static inline bool starts_line(struct str text, size_t offset)
{
	offset = skip_blanks_backwards(text, offset);
	return !offset || is_line_break(text.ptr[offset - 1]);
}

/* Whether only blanks and a comment come from `offset` on, on its line. */
static inline bool ends_line(struct str text, size_t offset)
{
	offset = skip_blanks(text, offset);
	return offset == text.len || is_line_break(text.ptr[offset]) || text.ptr[offset] == '#';
}

/* What comes before `offset` on its line. */
static inline struct str line_before(struct str text, size_t offset)
{
	return str_slice(text, text_line_start(text, offset), offset);
}

/* The line break that ends the line of `offset`; "" if none does. */
static inline struct str line_break_after(struct str text, size_t offset)
{
	return str_slice(text, text_line_end(text, offset), next_line_start(text, offset));
}

#endif
