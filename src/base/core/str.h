/* Borrowed slices of bytes. They need not end in NUL and may hold one. A zeroed slice is "". */
#ifndef KUSTC_BASE_CORE_STR_H
#define KUSTC_BASE_CORE_STR_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/core/array.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define VPRINTF_LIKE(format_index) __attribute__((format(printf, format_index, 0)))

struct str {
	const char *ptr;
	size_t len;
};

struct str_list {
	ARRAY_MEMBERS(struct str);
};

/* From a string literal: STR_INIT in static tables, STR elsewhere. */
#define STR_INIT(literal)                       \
	{                                       \
		"" literal, sizeof(literal) - 1 \
	}
#define STR(literal) ((struct str)STR_INIT(literal))

/* The two arguments that "%.*s" takes. */
#define STR_ARG(s) (int)(s).len, (s).len ? (s).ptr : ""

#define STR_NOT_FOUND SIZE_MAX

/* NULL gives "". */
static inline struct str str_from(const char *c_string)
{
	return (struct str){c_string, c_string ? strlen(c_string) : 0};
}

/* Whether the `size` bytes at `offset` are equal. For 4 and 8 this is one comparison. */
static inline bool str_eq_at(struct str a, struct str b, size_t offset, size_t size)
{
	return memcmp(a.ptr + offset, b.ptr + offset, size) == 0;
}

/* Most keys are short or differ at their end, so they are compared without a call. */
static inline bool str_eq(struct str a, struct str b)
{
	const size_t half = sizeof(uint32_t), word = sizeof(uint64_t);

	if (a.len != b.len)
		return false;
	if (a.len < half)
		return !a.len || (a.ptr[0] == b.ptr[0] && a.ptr[a.len / 2] == b.ptr[a.len / 2] &&
				  a.ptr[a.len - 1] == b.ptr[a.len - 1]);
	if (a.len <= word)
		return str_eq_at(a, b, 0, half) && str_eq_at(a, b, a.len - half, half);
	for (size_t end = a.len; end > word; end -= word)
		if (!str_eq_at(a, b, end - word, word))
			return false;
	return str_eq_at(a, b, 0, word);
}

static inline bool str_is(struct str s, const char *c_string)
{
	return str_eq(s, (struct str){c_string, strlen(c_string)});
}

/* Returns `s`, or `fallback` if `s` is empty. */
static inline struct str str_or(struct str s, struct str fallback)
{
	return s.len ? s : fallback;
}

/* Bytes [start, end); both must lie within `s`. */
static inline struct str str_slice(struct str s, size_t start, size_t end)
{
	return (struct str){start ? s.ptr + start : s.ptr, end - start};
}

static inline struct str str_skip(struct str s, size_t count)
{
	return str_slice(s, count, s.len);
}

static inline bool str_starts_with(struct str s, struct str prefix)
{
	return s.len >= prefix.len && str_eq(str_slice(s, 0, prefix.len), prefix);
}

static inline bool str_ends_with(struct str s, struct str suffix)
{
	return s.len >= suffix.len && str_eq(str_skip(s, s.len - suffix.len), suffix);
}

/* The searches return an offset or STR_NOT_FOUND. */
static inline size_t str_find_char(struct str s, char wanted)
{
	const char *found = s.len ? memchr(s.ptr, wanted, s.len) : NULL;

	return found ? (size_t)(found - s.ptr) : STR_NOT_FOUND;
}

size_t str_find_last_char(struct str s, char wanted);
size_t str_find(struct str s, struct str wanted);

static inline bool str_has_char(struct str s, char wanted)
{
	return str_find_char(s, wanted) != STR_NOT_FOUND;
}

static inline bool str_contains(struct str s, struct str wanted)
{
	return str_find(s, wanted) != STR_NOT_FOUND;
}

/* How many bytes the two have in common at their start. */
size_t str_common_length(struct str a, struct str b);

/* Orders by bytes, as strcmp does. */
int str_compare(struct str a, struct str b);
bool str_eq_ignoring_case(struct str a, struct str b); /* ASCII only */

/* Each removes the affix from `*s` if it is there, and says whether it was. */
bool str_strip_prefix(struct str *s, struct str prefix);
bool str_strip_prefix_ignoring_case(struct str *s, struct str prefix); /* ASCII only */
bool str_strip_suffix(struct str *s, struct str suffix);

/* Splits at the first `separator`. If there is none, gives `s` and "" and returns false. */
bool str_cut(struct str s, char separator, struct str *before, struct str *after);

/* These remove white space as Unicode defines it, like Go's strings.TrimSpace. */
struct str str_trim(struct str s);
struct str str_trim_start(struct str s);

/* As Go's strconv.ParseBool: 1, t, T, true, True, TRUE, and their opposites. */
bool str_to_bool(struct str s, bool *value);

/* Accepts an optional sign and decimal digits, if the number fits. */
bool str_to_int(struct str s, int64_t *value);

/* The rest allocate in `arena`. Each result is followed by a NUL that it does not count. */
struct str str_copy(struct arena *arena, struct str s);
struct str str_concat(struct arena *arena, struct str a, struct str b);
struct str str_lower(struct arena *arena, struct str s); /* ASCII only */
struct str str_join(struct arena *arena, const struct str_list *parts, struct str separator);
struct str str_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2);
struct str str_vformat(struct arena *arena, const char *format, va_list args) VPRINTF_LIKE(2);

/* Returns one more part than there are separators. Parts borrow from `s`. `separator` is not "". */
struct str_list str_split(struct arena *arena, struct str s, struct str separator);

void str_list_sort(struct str_list *list);
bool str_list_has(const struct str_list *list, struct str wanted);

#endif
