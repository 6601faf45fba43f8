#include "tools/argocd/file_pattern.h"

#include "base/core/buf.h"
#include "base/core/utf8.h"

/* Moves the first character of `*rest`, if it has one, to `out` as a literal. */
static void move_literal(struct buf *out, struct str *rest)
{
	uint32_t character;

	if (!rest->len)
		return;
	*rest = str_skip(*rest, utf8_decode_leniently(*rest, &character));
	buf_printf(out, "\\x{%x}", character);
}

static bool starts_with_range(struct str text)
{
	uint32_t low;

	return text.len &&
	       str_starts_with(str_skip(text, utf8_decode_leniently(text, &low)), STR("-"));
}

/* A class is one range or a list of characters, never both. `*rest` starts after the `[`. */
static bool move_class(struct buf *out, struct str *rest)
{
	buf_add(out, str_strip_prefix(rest, STR("!")) ? STR("[^") : STR("["));
	if (str_starts_with(*rest, STR("]")))
		return false;
	if (starts_with_range(*rest)) {
		move_literal(out, rest);
		buf_add_char(out, '-');
		*rest = str_skip(*rest, 1);
		move_literal(out, rest);
	} else {
		while (rest->len && rest->ptr[0] != ']') {
			str_strip_prefix(rest, STR("\\"));
			move_literal(out, rest);
		}
	}
	buf_add_char(out, ']');
	return str_strip_prefix(rest, STR("]"));
}

static bool translate(struct buf *out, struct str rest)
{
	size_t open_braces = 0;

	buf_add(out, STR("(?s)"));
	while (rest.len) {
		if (str_strip_prefix(&rest, STR("*"))) {
			if (!str_starts_with(rest, STR("*")))
				buf_add(out, STR(".*"));
		} else if (str_strip_prefix(&rest, STR("?"))) {
			buf_add_char(out, '.');
		} else if (str_strip_prefix(&rest, STR("["))) {
			if (!move_class(out, &rest))
				return false;
		} else if (str_strip_prefix(&rest, STR("{"))) {
			buf_add(out, STR("(?:"));
			open_braces++;
		} else if (open_braces && str_strip_prefix(&rest, STR(","))) {
			buf_add_char(out, '|');
		} else if (open_braces && str_strip_prefix(&rest, STR("}"))) {
			buf_add_char(out, ')');
			open_braces--;
		} else {
			str_strip_prefix(&rest, STR("\\"));
			move_literal(out, &rest);
		}
	}
	/* The end of the pattern closes any brace that is still open. */
	buf_add_repeated(out, ')', open_braces);
	return true;
}

const struct regexp *file_pattern_compile(struct arena *arena, struct located pattern)
{
	struct diag ignored = {arena};
	struct buf out = {0};
	bool is_valid = translate(&out, pattern.text);

	pattern.text = buf_finish(&out, arena);
	return is_valid ? regexp_compile(arena, &ignored, pattern, REGEXP_WHOLE) : NULL;
}
