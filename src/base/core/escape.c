#include "base/core/escape.h"

#include "base/core/ascii.h"
#include "base/core/memory.h"
#include "base/core/utf8.h"

struct code_range {
	uint32_t first, last;
};

static bool is_within(uint32_t code, const struct code_range *ranges, size_t count)
{
	for (size_t i = 0; i < count && ranges[i].first <= code; i++)
		if (code <= ranges[i].last)
			return true;
	return false;
}

/* Control characters need one, as do those that are invisible, mimic a space or reorder text. */
static bool needs_escape(uint32_t code)
{
	static const struct code_range ranges[] = {
		{0, 0x1F},	  {0x7F, 0xA0},	    {0x61C, 0x61C},   {0x2000, 0x200F},
		{0x2028, 0x202F}, {0x2060, 0x2069}, {0xFEFF, 0xFEFF}, {0xFFFE, 0xFFFF},
	};

	return is_within(code, ranges, COUNT_OF(ranges));
}

/* This estimate places a caret: accents take no column, and East Asian text and emoji two. */
static size_t columns_of(uint32_t code)
{
	static const struct code_range narrow[] = {{0x300, 0x36F}, {0xFE00, 0xFE0F}};
	static const struct code_range wide[] = {
		{0x1100, 0x115F}, {0x2E80, 0xA4CF},   {0xAC00, 0xD7A3},	  {0xF900, 0xFAFF},
		{0xFF00, 0xFF60}, {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD},
	};

	return 1 + is_within(code, wide, COUNT_OF(wide)) -
	       is_within(code, narrow, COUNT_OF(narrow));
}

size_t buf_add_escaped(struct buf *out, struct str text)
{
	size_t columns = 0;

	while (text.len) {
		uint32_t code = 0;
		size_t width = utf8_decode(text, &code), before = out->len;

		if (width && !needs_escape(code)) {
			buf_add(out, str_slice(text, 0, width));
			columns += columns_of(code);
		} else {
			size_t control = str_find_char(STR("\n\r\t"), text.ptr[0]);

			if (width > 1)
				buf_printf(out, "\\u%04x", code);
			else if (control != STR_NOT_FOUND)
				buf_printf(out, "\\%c", "nrt"[control]);
			else
				buf_printf(out, "\\x%02x", (unsigned char)text.ptr[0]);
			columns += out->len - before;
		}
		text = str_skip(text, width ? width : 1);
	}
	return columns;
}

struct str str_escaped(struct arena *arena, struct str text)
{
	struct buf out = {0};

	buf_add_escaped(&out, text);
	return buf_finish(&out, arena);
}

void buf_add_percent_encoded(struct buf *out, struct str text, bool (*is_plain)(char c))
{
	for (size_t i = 0; i < text.len; i++) {
		if (is_plain(text.ptr[i]))
			buf_add_char(out, text.ptr[i]);
		else
			buf_printf(out, "%%%02X", (unsigned char)text.ptr[i]);
	}
}

void buf_add_shell_word(struct buf *out, struct str text)
{
	bool is_plain = text.len > 0;

	for (size_t i = 0; i < text.len; i++)
		is_plain &= ascii_is_alphanumeric(text.ptr[i]) ||
			    str_has_char(STR("+,-./:@_"), text.ptr[i]);
	if (is_plain) {
		buf_add(out, text);
		return;
	}
	buf_add_char(out, '\'');
	for (size_t i = 0; i < text.len; i++)
		buf_add(out, text.ptr[i] == '\'' ? STR("'\\''") : str_slice(text, i, i + 1));
	buf_add_char(out, '\'');
}
