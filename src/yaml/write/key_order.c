#include "yaml/write/key_order.h"

#include "base/core/ascii.h"
#include "base/core/utf8.h"
#include "base/text/regexp.h"

/*
 * Go sorts a short list by insertion, and may list a map this small in the byte order in which its
 * keys were added. For a larger map, Go can give any order in which each adjacent pair is sorted.
 */
enum { LONGEST_INSERTION_SORT = 8 };

/* Compilers turn this into one load and one byte swap. */
static inline uint64_t load_big_endian_32(const char *text)
{
	const unsigned char *bytes = (const unsigned char *)text;

	return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 |
	       bytes[3];
}

/* Returns the first eight bytes as a number, so that most names compare in one step. */
static uint64_t prefix_of(struct str name)
{
	size_t len = name.len < 8 ? name.len : 8;
	uint64_t prefix = 0;

	if (len >= 4)
		return load_big_endian_32(name.ptr) << 32 | load_big_endian_32(name.ptr + len - 4)
								    << (64 - 8 * len);
	for (size_t i = 0; i < name.len; i++)
		prefix |= (uint64_t)(unsigned char)name.ptr[i] << (56 - 8 * i);
	return prefix;
}

/* The offset of the first byte that differs, or the length of the shorter name. */
static inline size_t common_length(const struct key_entry *a, const struct key_entry *b)
{
	size_t shorter = a->name.len < b->name.len ? a->name.len : b->name.len;
	size_t at = sizeof(uint64_t);

	if (a->prefix != b->prefix)
		at = (size_t)__builtin_clzll(a->prefix ^ b->prefix) / 8;
	else
		while (at < shorter && a->name.ptr[at] == b->name.ptr[at])
			at++;
	return at < shorter ? at : shorter;
}

/* The pattern is a constant that compiles, and one character cannot reach the match limit. */
static bool in_category(struct arena *arena, struct regexp **compiled, struct str pattern,
			struct str character)
{
	struct diag unused = {.arena = arena};
	bool matched = false;

	if (!*compiled)
		*compiled = regexp_compile(arena, &unused, (struct located){pattern}, REGEXP_WHOLE);
	return *compiled && regexp_match(*compiled, &unused, character, &matched) && matched;
}

struct character {
	uint32_t code;
	size_t width;
	bool letter, digit;
};

static struct character character_at(struct key_sorter *sorter, struct str name, size_t at)
{
	char byte = name.ptr[at];
	struct character c = {(unsigned char)byte, 1, ascii_is_letter(byte), ascii_is_digit(byte)};

	if (c.code <= 0x7F)
		return c;
	c.width = utf8_decode_leniently(str_skip(name, at), &c.code);

	struct str text = str_slice(name, at, at + c.width);

	if (c.width > 1) {
		c.letter = in_category(sorter->arena, &sorter->letter, STR("\\pL"), text);
		c.digit = !c.letter &&
			  in_category(sorter->arena, &sorter->digit, STR("\\p{Nd}"), text);
	}
	return c;
}

static bool digit_precedes(struct key_sorter *sorter, struct str name, size_t at)
{
	return at && character_at(sorter, name, utf8_character_start(name, at - 1)).digit;
}

struct digit_run {
	uint64_t value; /* wraps, and is compared as signed */
	size_t length;
};

static struct digit_run read_digits(struct key_sorter *sorter, struct str name, size_t at,
				    uint64_t lead)
{
	struct digit_run run = {lead, 0};

	for (struct character c; at < name.len && (c = character_at(sorter, name, at)).digit;
	     at += c.width) {
		run.value = run.value * 10 + (c.code - '0');
		run.length++;
	}
	return run;
}

/* Compares names that first differ in the character at `at`. Upstream: sorter.go in go-yaml. */
static bool precedes_naturally(struct key_sorter *sorter, struct str a, struct str b, size_t at)
{
	struct character in_a = character_at(sorter, a, at);
	struct character in_b = character_at(sorter, b, at);

	if (in_a.letter != in_b.letter)
		return in_b.letter != (sorter->order == ORDER_V3 && digit_precedes(sorter, a, at));
	if (!in_a.digit && !in_b.digit)
		return in_a.code < in_b.code;

	/* A zero counts if it is inside a number, rather than padding at its start. */
	size_t before_zeros = at;

	while (before_zeros && a.ptr[before_zeros - 1] == '0')
		before_zeros--;

	bool inside =
		(in_a.code == '0' || in_b.code == '0') && digit_precedes(sorter, a, before_zeros);
	struct digit_run run_a = read_digits(sorter, a, at, inside);
	struct digit_run run_b = read_digits(sorter, b, at, inside);

	if (run_a.value != run_b.value)
		return (int64_t)run_a.value < (int64_t)run_b.value;
	if (run_a.length != run_b.length)
		return run_a.length < run_b.length;
	return in_a.code < in_b.code;
}

/* Compares in byte order if `sorter` is NULL. */
static inline bool precedes(struct key_sorter *sorter, const struct key_entry *a,
			    const struct key_entry *b)
{
	if (!sorter && a->prefix != b->prefix)
		return a->prefix < b->prefix;

	size_t at = common_length(a, b);

	if (at == a->name.len || at == b->name.len)
		return a->name.len < b->name.len;

	char in_a = a->name.ptr[at];
	char in_b = b->name.ptr[at];

	if (!sorter || (ascii_is_letter(in_a) && ascii_is_letter(in_b)))
		return (unsigned char)in_a < (unsigned char)in_b;
	return precedes_naturally(sorter, a->name, b->name, utf8_character_start(a->name, at));
}

static inline void insertion_sort(struct key_sorter *sorter, struct key_entry *entries,
				  size_t count)
{
	for (size_t i = 1; i < count; i++) {
		if (!precedes(sorter, &entries[i], &entries[i - 1]))
			continue;

		struct key_entry moving = entries[i];
		size_t at = i;

		do {
			entries[at] = entries[at - 1];
		} while (--at && precedes(sorter, &moving, &entries[at - 1]));
		entries[at] = moving;
	}
}

/* A stable sort. Even if the order has cycles, it leaves each adjacent pair in order. */
static void merge_sort(struct key_sorter *sorter, struct key_entry *entries, size_t count,
		       struct key_entry *scratch)
{
	if (count <= LONGEST_INSERTION_SORT) {
		insertion_sort(sorter, entries, count);
		return;
	}

	size_t half = count / 2;

	merge_sort(sorter, entries, half, scratch);
	merge_sort(sorter, entries + half, count - half, scratch);
	if (!precedes(sorter, &entries[half], &entries[half - 1]))
		return;
	memcpy(scratch, entries, half * sizeof(*entries));
	for (size_t left = 0, right = half, out = 0; left < half; out++) {
		bool from_right =
			right < count && precedes(sorter, &entries[right], &scratch[left]);

		entries[out] = from_right ? entries[right++] : scratch[left++];
	}
}

enum sortedness {
	NOT_SORTED, /* some name repeats or is out of byte order */
	SORTED_BY_BYTES,
	SORTED_IN_EVERY_ORDER, /* adjacent names first differ in letters, or one is a prefix */
};

static inline enum sortedness find_sortedness(const struct key_entry *entries, size_t count,
					      const struct key_entry **last_sorted)
{
	enum sortedness sorted = SORTED_IN_EVERY_ORDER;

	for (const struct key_entry *a = entries, *b = a + 1; b < entries + count; a++, b++) {
		size_t at = common_length(a, b);

		*last_sorted = a;
		if (at == b->name.len)
			return NOT_SORTED;
		if (at == a->name.len)
			continue;
		if ((unsigned char)a->name.ptr[at] > (unsigned char)b->name.ptr[at])
			return NOT_SORTED;
		if (!ascii_is_letter(a->name.ptr[at]) || !ascii_is_letter(b->name.ptr[at]))
			sorted = SORTED_BY_BYTES;
	}
	return sorted;
}

const struct key_entry *keys_sort(struct key_sorter *sorter, struct key_entry *entries,
				  size_t count, struct key_entry *scratch)
{
	const struct key_entry *last_sorted = NULL;

	for (size_t i = 0; i < count; i++)
		entries[i].prefix = prefix_of(entries[i].name);

	enum sortedness sorted = find_sortedness(entries, count, &last_sorted);

	if (sorted == NOT_SORTED) {
		merge_sort(NULL, entries, count, scratch);
		sorted = find_sortedness(entries, count, &last_sorted);
	}
	if (sorted == SORTED_BY_BYTES && sorter->order != ORDER_BYTES)
		merge_sort(sorter, entries, count, scratch);
	return sorted == NOT_SORTED ? last_sorted : NULL;
}
