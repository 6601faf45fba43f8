#include "tools/flux/envsubst_operators.h"

#include "base/core/buf.h"
#include "base/core/utf8.h"
#include "base/text/unicode.h"
#include "io/fs/glob.h"

static size_t first_width(struct str text)
{
	uint32_t code;

	return text.len ? utf8_decode_leniently(text, &code) : 0;
}

struct str operator_change_case(struct arena *arena, struct str op, struct str value)
{
	if (op.ptr[0] != op.ptr[op.len - 1])
		return value;

	size_t end = op.len == 1 ? first_width(value) : value.len;
	struct str changed = unicode_change_case(arena, str_slice(value, 0, end),
						 op.ptr[0] == '^' ? UPPER_CASE : LOWER_CASE);

	return str_concat(arena, changed, str_skip(value, end));
}

static struct str reversed(struct arena *arena, struct str text)
{
	char *copy = arena_alloc(arena, text.len);
	size_t len = text.len;

	while (text.len) {
		size_t width = first_width(text);

		memcpy(copy + text.len - width, text.ptr, width);
		text = str_skip(text, width);
	}
	return (struct str){copy, len};
}

/* For a suffix Flux reverses the pattern too, which breaks its classes and escapes. */
struct str operator_trim(struct arena *arena, struct str op, struct str value, struct str pattern)
{
	bool longest = op.len > 1;

	if (op.ptr[0] == '#')
		return str_skip(value, glob_match_prefix(pattern, value, longest));

	size_t len = glob_match_prefix(reversed(arena, pattern), reversed(arena, value), longest);

	return str_slice(value, 0, value.len - len);
}

bool operator_slice(struct str *value, struct str offset, const struct str *length)
{
	int64_t size = (int64_t)value->len, start, count = size;

	if (!str_to_int(offset, &start) || (length && !str_to_int(*length, &count)))
		return true;
	if (start < 0)
		start = start < -size ? 0 : start + size;
	if (count >= size - start)
		*value = str_skip(*value, (size_t)(start < size ? start : size));
	else if (count >= 0)
		*value = str_slice(*value, (size_t)start, (size_t)(start + count));
	else
		return false;
	return true;
}

/* As in Go, an empty `old` is found before each character and at the end. */
static struct str replace_all(struct arena *arena, struct str value, struct str old,
			      struct str replacement, size_t limit)
{
	struct buf out = {0};

	if (!old.len)
		buf_add(&out, replacement);
	while (value.len && out.len <= limit) {
		size_t found = old.len ? str_find(value, old) : first_width(value);

		if (found == STR_NOT_FOUND)
			break;
		buf_add(&out, str_slice(value, 0, found));
		buf_add(&out, replacement);
		value = str_skip(value, found + old.len);
	}
	buf_add(&out, value);
	return buf_finish(&out, arena);
}

struct str operator_replace(struct arena *arena, struct str op, struct str value, struct str old,
			    const struct str *replacement, size_t limit)
{
	struct str text = replacement ? *replacement : STR("");

	if (str_is(op, "//"))
		return replace_all(arena, value, old, text, limit);
	if (str_is(op, "/#"))
		return replacement && str_strip_prefix(&value, old) ? str_concat(arena, text, value)
								    : value;
	if (str_is(op, "/%"))
		return replacement && str_strip_suffix(&value, old) ? str_concat(arena, value, text)
								    : value;

	size_t found = old.len ? str_find(value, old) : 0;

	if (found == STR_NOT_FOUND)
		return value;
	return str_concat(arena, str_concat(arena, str_slice(value, 0, found), text),
			  str_skip(value, found + old.len));
}
