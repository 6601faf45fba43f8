/* UTF-8 as Go defines it: no overlong forms, no surrogates, nothing above U+10FFFF. */
#ifndef KUSTC_BASE_CORE_UTF8_H
#define KUSTC_BASE_CORE_UTF8_H

#include "base/core/str.h"

enum { UTF8_MAX_WIDTH = 4 };

#define UTF8_BOM "\xEF\xBB\xBF"

enum {
	UNICODE_NEXT_LINE = 0x85,
	UNICODE_NO_BREAK_SPACE = 0xA0,
	UNICODE_LINE_SEPARATOR = 0x2028,
	UNICODE_PARAGRAPH_SEPARATOR = 0x2029,
	UNICODE_BYTE_ORDER_MARK = 0xFEFF,
	UNICODE_REPLACEMENT = 0xFFFD,
};

static inline bool utf8_is_continuation(char byte)
{
	return ((unsigned char)byte & 0xC0) == 0x80;
}

/* Reads the first character of `s` and returns its width, or 0 if there is no valid one. */
size_t utf8_decode(struct str s, uint32_t *code);

/* Decodes as Go's `range` does: an invalid byte is U+FFFD, of width 1. `s` is not empty. */
static inline size_t utf8_decode_leniently(struct str s, uint32_t *code)
{
	size_t width = utf8_decode(s, code);

	if (!width)
		*code = UNICODE_REPLACEMENT;
	return width ? width : 1;
}

/* The offset of the character that holds the byte at `at`. */
static inline size_t utf8_character_start(struct str s, size_t at)
{
	while (at && utf8_is_continuation(s.ptr[at]))
		at--;
	return at;
}

static inline size_t utf8_count(struct str s)
{
	size_t count = 0;

	for (size_t i = 0; i < s.len; i++)
		count += !utf8_is_continuation(s.ptr[i]);
	return count;
}

/* Returns the width written. */
size_t utf8_encode(uint32_t code, char out[UTF8_MAX_WIDTH]);

/* The offset of the first invalid byte, or `s.len`. */
size_t utf8_valid_length(struct str s);

static inline bool utf8_is_valid(struct str s)
{
	return utf8_valid_length(s) == s.len;
}

/* Returns `s` if it is valid, or else a copy with U+FFFD for each invalid byte, as Go reads it. */
struct str utf8_repair(struct arena *arena, struct str s);

/* The offset of the first byte that is not ASCII, or `s.len`. */
size_t ascii_length(struct str s);

static inline bool utf16_is_surrogate(uint32_t unit)
{
	return unit >= 0xD800 && unit <= 0xDFFF;
}

/* Decodes a surrogate pair. Returns false if the two units are not one. */
static inline bool utf16_combine(uint32_t high, uint32_t low, uint32_t *code)
{
	if (high < 0xD800 || high > 0xDBFF || low < 0xDC00 || low > 0xDFFF)
		return false;
	*code = 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
	return true;
}

bool unicode_is_space(uint32_t code);

#endif
