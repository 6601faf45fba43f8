#include "base/core/utf8.h"

#include "base/core/buf.h"

size_t utf8_decode(struct str s, uint32_t *code)
{
	static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};

	if (!s.len)
		return 0;

	uint32_t value = (unsigned char)s.ptr[0];

	*code = value;
	if (value < 0x80)
		return 1;

	size_t width = value >= 0xF0 ? 4 : value >= 0xE0 ? 3 : 2;

	if (value < 0xC2 || value > 0xF4 || s.len < width)
		return 0;
	value &= 0x7FU >> width;
	for (size_t i = 1; i < width; i++) {
		if (!utf8_is_continuation(s.ptr[i]))
			return 0;
		value = value << 6 | ((unsigned char)s.ptr[i] & 0x3F);
	}
	if (value < smallest[width] || value > 0x10FFFF || utf16_is_surrogate(value))
		return 0;
	*code = value;
	return width;
}

size_t utf8_encode(uint32_t code, char out[UTF8_MAX_WIDTH])
{
	static const unsigned char lead[] = {[2] = 0xC0, [3] = 0xE0, [4] = 0xF0};
	size_t width = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;

	for (size_t i = width - 1; i > 0; i--, code >>= 6)
		out[i] = (char)(0x80 | (code & 0x3F));
	out[0] = (char)(lead[width] | code);
	return width;
}

static bool word_is_ascii(const char *bytes)
{
	uint64_t word;

	memcpy(&word, bytes, sizeof(word));
	return !(word & UINT64_C(0x8080808080808080));
}

size_t utf8_valid_length(struct str s)
{
	size_t at = 0;

	while (at < s.len) {
		uint32_t code;
		size_t width = s.len - at >= sizeof(uint64_t) && word_is_ascii(s.ptr + at)
				       ? sizeof(uint64_t)
				       : utf8_decode(str_skip(s, at), &code);

		if (!width)
			break;
		at += width;
	}
	return at;
}

struct str utf8_repair(struct arena *arena, struct str s)
{
	struct buf repaired = {0};
	size_t valid = utf8_valid_length(s);

	if (valid == s.len)
		return s;
	for (; valid < s.len; valid = utf8_valid_length(s)) {
		buf_add(&repaired, str_slice(s, 0, valid));
		buf_add(&repaired, STR("\xEF\xBF\xBD"));
		s = str_skip(s, valid + 1);
	}
	buf_add(&repaired, s);
	return buf_finish(&repaired, arena);
}

bool unicode_is_space(uint32_t code)
{
	if (code < 0x80)
		return code == ' ' || (code >= '\t' && code <= '\r');
	return code == 0x85 || code == 0xA0 || code == 0x1680 ||
	       (code >= 0x2000 && code <= 0x200A) || code == 0x2028 || code == 0x2029 ||
	       code == 0x202F || code == 0x205F || code == 0x3000;
}

size_t ascii_length(struct str s)
{
	size_t i = 0;

	while (i + sizeof(uint64_t) <= s.len && word_is_ascii(s.ptr + i))
		i += sizeof(uint64_t);
	while (i < s.len && !(s.ptr[i] & 0x80))
		i++;
	return i;
}
