#include "base/text/base64.h"

enum { GROUP_BYTES = 3, GROUP_DIGITS = 4, DIGIT_BITS = 6, DIGIT_MASK = 63, BASE64_LINE = 70 };

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static inline void encode_group(const uint8_t in[GROUP_BYTES], char out[GROUP_DIGITS])
{
	uint32_t group = (uint32_t)in[0] << 16 | (uint32_t)in[1] << 8 | in[2];

	out[0] = alphabet[group >> (3 * DIGIT_BITS)];
	out[1] = alphabet[group >> (2 * DIGIT_BITS) & DIGIT_MASK];
	out[2] = alphabet[group >> DIGIT_BITS & DIGIT_MASK];
	out[3] = alphabet[group & DIGIT_MASK];
}

struct str base64_encode(struct arena *arena, struct str bytes)
{
	size_t len = (bytes.len + GROUP_BYTES - 1) / GROUP_BYTES * GROUP_DIGITS;
	char *text = arena_alloc(arena, len + 1);
	char *out = text;

	for (; bytes.len >= GROUP_BYTES; bytes = str_skip(bytes, GROUP_BYTES)) {
		encode_group((const uint8_t *)bytes.ptr, out);
		out += GROUP_DIGITS;
	}
	if (bytes.len) {
		uint8_t last[GROUP_BYTES] = {0};

		memcpy(last, bytes.ptr, bytes.len);
		encode_group(last, out);
		memset(out + bytes.len + 1, '=', GROUP_BYTES - bytes.len);
	}
	text[len] = '\0';
	return (struct str){text, len};
}

/* Returns -1 if `c` is not in the alphabet. */
static int digit_value(char c)
{
	if (c >= 'A' && c <= 'Z')
		return c - 'A';
	if (c >= 'a' && c <= 'z')
		return c - 'a' + 26;
	if (c >= '0' && c <= '9')
		return c - '0' + 52;
	if (c == '+')
		return 62;
	return c == '/' ? 63 : -1;
}

bool base64_decode(struct arena *arena, struct str text, struct str *bytes)
{
	char *out = arena_alloc(arena, text.len / GROUP_DIGITS * GROUP_BYTES + GROUP_BYTES);
	size_t len = 0, digits = 0, padding = 0;
	uint32_t pending = 0;
	unsigned pending_bits = 0;

	for (size_t i = 0; i < text.len; i++) {
		char c = text.ptr[i];
		int value = digit_value(c);

		padding += c == '=';
		if (c == '=' || c == '\r' || c == '\n')
			continue;
		if (value < 0 || padding)
			return false;
		digits++;
		pending = pending << DIGIT_BITS | (uint32_t)value;
		pending_bits += DIGIT_BITS;
		if (pending_bits >= 8) {
			pending_bits -= 8;
			out[len++] = (char)(pending >> pending_bits);
		}
	}
	if (padding > 2 || (digits + padding) % GROUP_DIGITS)
		return false;
	out[len] = '\0';
	*bytes = (struct str){out, len};
	return true;
}

struct str base64_encode_lines(struct arena *arena, struct str bytes)
{
	struct str encoded = base64_encode(arena, bytes);

	if (encoded.len < BASE64_LINE)
		return encoded;

	char *lines = arena_alloc(arena, encoded.len + encoded.len / BASE64_LINE + 2);
	size_t len = 0;

	while (encoded.len) {
		size_t width = encoded.len < BASE64_LINE ? encoded.len : BASE64_LINE;

		memcpy(lines + len, encoded.ptr, width);
		len += width;
		lines[len++] = '\n';
		encoded = str_skip(encoded, width);
	}
	lines[len] = '\0';
	return (struct str){lines, len};
}
