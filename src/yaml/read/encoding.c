#include "yaml/read/encoding.h"

#include "base/core/utf8.h"
#include "yaml/read/read.h"

enum { UTF16_UNIT = 2, UTF8_BYTES_PER_UNIT = 3 };

static const struct source *with_text(struct arena *arena, const struct source *source,
				      struct str text)
{
	struct source *copy = arena_copy(arena, source, sizeof(*source));

	copy->text = text;
	return copy;
}

bool text_is_utf16(struct str text)
{
	return str_starts_with(text, STR("\xFF\xFE")) || str_starts_with(text, STR("\xFE\xFF"));
}

static uint32_t unit_at(struct str text, size_t offset)
{
	const unsigned char *bytes = (const unsigned char *)text.ptr;
	bool big_endian = bytes[0] == 0xFE;

	return (uint32_t)bytes[offset + !big_endian] << 8 | bytes[offset + big_endian];
}

static const struct source *from_utf16(struct arena *arena, struct diag *diag,
				       const struct source *source)
{
	struct str text = source->text;
	char *out = arena_alloc(arena, text.len / UTF16_UNIT * UTF8_BYTES_PER_UNIT + 1);
	size_t len = 0, at = UTF16_UNIT;

	for (; at + UTF16_UNIT <= text.len; at += UTF16_UNIT) {
		uint32_t code = unit_at(text, at);

		if (utf16_is_surrogate(code)) {
			size_t next = at + UTF16_UNIT;

			if (next + UTF16_UNIT > text.len ||
			    !utf16_combine(code, unit_at(text, next), &code))
				break;
			at = next;
		}
		if (!code)
			break;
		len += utf8_encode(code, out + len);
	}
	source = with_text(arena, source, (struct str){out, len});
	if (at == text.len)
		return source;
	error_at(diag, ((struct pos){source, (uint32_t)len}),
		 "the file starts like UTF-16 text, but is not valid UTF-16 here");
	diag_hint(diag, "save the file as UTF-8");
	return NULL;
}

const struct source *source_decoded(struct arena *arena, struct diag *diag,
				    const struct source *source)
{
	struct str text = source->text;

	if (text_is_utf16(text))
		return from_utf16(arena, diag, source);
	return str_strip_prefix(&text, STR(UTF8_BOM)) ? with_text(arena, source, text) : source;
}

/* UTF-16 text that is mostly ASCII has a NUL in every other byte. */
static bool looks_like_utf16(struct str text)
{
	return text.len >= 4 && !text.ptr[0] != !text.ptr[1] && !text.ptr[0] == !text.ptr[2] &&
	       !text.ptr[1] == !text.ptr[3];
}

bool encoding_error(struct diag *diag, struct pos pos)
{
	struct str text = pos.source->text;
	unsigned char byte = (unsigned char)text.ptr[pos.offset];

	if (looks_like_utf16(text)) {
		error_at(diag, pos, "the file looks like UTF-16 without a byte order mark");
		return error_hint(diag, "save the file as UTF-8");
	}
	if (!byte)
		return error_at(diag, pos, "found a NUL byte: this is not a text file");
	error_at(diag, pos, "the text is not valid UTF-8; it may be Latin-1 or Windows-1252");
	return error_hint(diag, "save the file as UTF-8");
}

const struct source *source_as_utf8(struct arena *arena, struct diag *diag,
				    const struct source *source)
{
	source = source_decoded(arena, diag, source);
	if (!source)
		return NULL;

	size_t valid = utf8_valid_length(source->text);

	if (valid == source->text.len)
		return source;
	encoding_error(diag, (struct pos){source, (uint32_t)valid});
	return NULL;
}

const struct source *source_without_crlf(struct arena *arena, const struct source *source)
{
	struct str rest = source->text;
	size_t found = str_find_char(rest, '\r');

	if (found == STR_NOT_FOUND)
		return source;

	char *out = arena_alloc(arena, rest.len);
	size_t len = 0;

	for (; found != STR_NOT_FOUND; found = str_find_char(rest, '\r')) {
		bool before_lf = found + 1 < rest.len && rest.ptr[found + 1] == '\n';

		memcpy(out + len, rest.ptr, found + 1);
		len += found + !before_lf;
		rest = str_skip(rest, found + 1);
	}
	memcpy(out + len, rest.ptr, rest.len);
	return with_text(arena, source, (struct str){out, len + rest.len});
}
