#include "base/core/str.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/core/ascii.h"
#include "base/core/memory.h"
#include "base/core/utf8.h"
#include "base/core/vector.h"

size_t str_find_last_char(struct str s, char wanted)
{
	for (size_t i = s.len; i-- > 0;)
		if (s.ptr[i] == wanted)
			return i;
	return STR_NOT_FOUND;
}

size_t str_find(struct str s, struct str wanted)
{
	if (!wanted.len)
		return 0;

	const char *found = s.len ? memmem(s.ptr, s.len, wanted.ptr, wanted.len) : NULL;

	return found ? (size_t)(found - s.ptr) : STR_NOT_FOUND;
}

size_t str_common_length(struct str a, struct str b)
{
	size_t shorter = a.len < b.len ? a.len : b.len, at = 0;

	for (; at + VECTOR_SIZE <= shorter; at += VECTOR_SIZE) {
		uint64_t differing =
			vector_mask(vector_load(a.ptr + at) != vector_load(b.ptr + at));

		if (differing)
			return at + mask_first_lane(differing);
	}
	while (at < shorter && a.ptr[at] == b.ptr[at])
		at++;
	return at;
}

int str_compare(struct str a, struct str b)
{
	size_t common = a.len < b.len ? a.len : b.len;
	int order = common ? memcmp(a.ptr, b.ptr, common) : 0;

	return order ? order : (a.len > b.len) - (a.len < b.len);
}

bool str_eq_ignoring_case(struct str a, struct str b)
{
	if (a.len != b.len)
		return false;
	for (size_t i = 0; i < a.len; i++)
		if (ascii_lower(a.ptr[i]) != ascii_lower(b.ptr[i]))
			return false;
	return true;
}

bool str_strip_prefix(struct str *s, struct str prefix)
{
	if (!str_starts_with(*s, prefix))
		return false;
	*s = str_skip(*s, prefix.len);
	return true;
}

bool str_strip_prefix_ignoring_case(struct str *s, struct str prefix)
{
	if (s->len < prefix.len || !str_eq_ignoring_case(str_slice(*s, 0, prefix.len), prefix))
		return false;
	*s = str_skip(*s, prefix.len);
	return true;
}

bool str_strip_suffix(struct str *s, struct str suffix)
{
	if (!str_ends_with(*s, suffix))
		return false;
	s->len -= suffix.len;
	return true;
}

bool str_cut(struct str s, char separator, struct str *before, struct str *after)
{
	size_t at = str_find_char(s, separator);
	bool found = at != STR_NOT_FOUND;

	*before = found ? str_slice(s, 0, at) : s;
	*after = found ? str_skip(s, at + 1) : STR("");
	return found;
}

struct str str_trim_start(struct str s)
{
	while (s.len) {
		uint32_t code;
		size_t width = utf8_decode(s, &code);

		if (!width || !unicode_is_space(code))
			break;
		s = str_skip(s, width);
	}
	return s;
}

struct str str_trim(struct str s)
{
	if (s.len && ascii_is_visible(s.ptr[0]) && ascii_is_visible(s.ptr[s.len - 1]))
		return s;
	s = str_trim_start(s);
	while (s.len) {
		size_t last = s.len - 1;

		while (last && s.len - last < UTF8_MAX_WIDTH && utf8_is_continuation(s.ptr[last]))
			last--;
		if (str_trim_start(str_skip(s, last)).len)
			break;
		s.len = last;
	}
	return s;
}

bool str_to_bool(struct str s, bool *value)
{
	static const char *const words[][2] = {{"0", "1"},	  {"f", "t"},
					       {"F", "T"},	  {"false", "true"},
					       {"False", "True"}, {"FALSE", "TRUE"}};

	for (size_t i = 0; i < COUNT_OF(words); i++) {
		*value = str_is(s, words[i][1]);
		if (*value || str_is(s, words[i][0]))
			return true;
	}
	return false;
}

bool str_to_int(struct str s, int64_t *value)
{
	bool negative = str_strip_prefix(&s, STR("-"));
	int64_t sum = 0;

	if (!negative)
		str_strip_prefix(&s, STR("+"));
	for (size_t i = 0; i < s.len; i++) {
		int digit = s.ptr[i] - '0';

		if (digit < 0 || digit > 9 || __builtin_mul_overflow(sum, 10, &sum) ||
		    __builtin_add_overflow(sum, negative ? -digit : digit, &sum))
			return false;
	}
	*value = sum;
	return s.len > 0;
}

static char *put(char *to, struct str s)
{
	if (s.len)
		memcpy(to, s.ptr, s.len);
	to[s.len] = '\0';
	return to + s.len;
}

struct str str_copy(struct arena *arena, struct str s)
{
	return str_concat(arena, s, STR(""));
}

struct str str_concat(struct arena *arena, struct str a, struct str b)
{
	char *bytes = arena_alloc(arena, a.len + b.len + 1);

	put(put(bytes, a), b);
	return (struct str){bytes, a.len + b.len};
}

struct str str_lower(struct arena *arena, struct str s)
{
	char *bytes = arena_alloc(arena, s.len + 1);

	for (size_t i = 0; i < s.len; i++)
		bytes[i] = ascii_lower(s.ptr[i]);
	bytes[s.len] = '\0';
	return (struct str){bytes, s.len};
}

struct str str_join(struct arena *arena, const struct str_list *parts, struct str separator)
{
	size_t size = 1;

	ARRAY_EACH(part, parts)
		size += part->len + separator.len;

	char *bytes = arena_alloc(arena, size);
	char *end = put(bytes, STR(""));

	ARRAY_EACH(part, parts)
		end = put(part == parts->items ? end : put(end, separator), *part);
	return (struct str){bytes, (size_t)(end - bytes)};
}

struct str str_vformat(struct arena *arena, const char *format, va_list args)
{
	char small[256];
	va_list again;

	va_copy(again, args);

	int len = vsnprintf(small, sizeof(small), format, again);

	va_end(again);
	if (len < 0)
		out_of_memory();
	if ((size_t)len < sizeof(small))
		return str_copy(arena, (struct str){small, (size_t)len});

	char *bytes = arena_alloc(arena, (size_t)len + 1);

	(void)vsnprintf(bytes, (size_t)len + 1, format, args);
	return (struct str){bytes, (size_t)len};
}

struct str str_format(struct arena *arena, const char *format, ...)
{
	va_list args;

	va_start(args, format);

	struct str text = str_vformat(arena, format, args);

	va_end(args);
	return text;
}

struct str_list str_split(struct arena *arena, struct str s, struct str separator)
{
	struct str_list parts = {0};

	for (size_t at; (at = str_find(s, separator)) != STR_NOT_FOUND;) {
		ARRAY_PUSH(arena, &parts, str_slice(s, 0, at));
		s = str_skip(s, at + separator.len);
	}
	ARRAY_PUSH(arena, &parts, s);
	return parts;
}

static int compare_items(const void *a, const void *b)
{
	return str_compare(*(const struct str *)a, *(const struct str *)b);
}

void str_list_sort(struct str_list *list)
{
	if (list->count > 1)
		qsort(list->items, list->count, sizeof(struct str), compare_items);
}

bool str_list_has(const struct str_list *list, struct str wanted)
{
	ARRAY_EACH(item, list)
		if (str_eq(*item, wanted))
			return true;
	return false;
}
