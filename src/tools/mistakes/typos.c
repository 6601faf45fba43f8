/*
 * Two names are one slip apart only if they become equal when at most one character is dropped from
 * each. So each name is indexed under all such remainders.
 */
#include "tools/mistakes/typos.h"

#include "base/core/ascii.h"

enum {
	LONGEST_NAME = 128, /* the cost grows with the square of the length */
	SHORTEST_WORD = 3, /* shorter words, such as `ro` and `rw`, differ on purpose */
};

struct typo_entry {
	const struct typo_entry *next;
	struct str name;
};

/* The length of the run of letters around `at`. */
static size_t word_length(struct str name, size_t at)
{
	size_t start = at, end = at;

	while (start && ascii_is_letter(name.ptr[start - 1]))
		start--;
	while (end < name.len && ascii_is_letter(name.ptr[end]))
		end++;
	return end - start;
}

static bool same_from(struct str a, size_t in_a, struct str b, size_t in_b)
{
	return str_eq_ignoring_case(str_skip(a, in_a), str_skip(b, in_b));
}

/* Judges the character at `at`, which the other name lacks. */
static enum typo added_character(struct str longer, size_t at)
{
	char added = longer.ptr[at];
	bool ends_word = at + 1 == longer.len || !ascii_is_letter(longer.ptr[at + 1]);
	bool starts_word = !at || !ascii_is_letter(longer.ptr[at - 1]);

	if (!ascii_is_alphanumeric(added))
		return TYPO_CERTAIN;
	if (ascii_is_digit(added) || word_length(longer, at) < SHORTEST_WORD)
		return TYPO_NONE;
	if (at && added == longer.ptr[at - 1])
		return TYPO_CERTAIN;
	/* A letter at either end often makes another word: `https`, `istiod`, `mtls`. */
	return ends_word || starts_word ? TYPO_POSSIBLE : TYPO_CERTAIN;
}

static enum typo replaced_character(struct str a, struct str b, size_t at)
{
	size_t word = word_length(a, at);

	if (!ascii_is_alphanumeric(a.ptr[at]) && !ascii_is_alphanumeric(b.ptr[at]))
		return TYPO_CERTAIN;
	if (!ascii_is_letter(a.ptr[at]) || !ascii_is_letter(b.ptr[at]) || word < SHORTEST_WORD)
		return TYPO_NONE;

	bool is_inside = at && at + 1 < a.len && ascii_is_letter(a.ptr[at - 1]) &&
			 ascii_is_letter(a.ptr[at + 1]);

	return is_inside && word > SHORTEST_WORD + 1 ? TYPO_CERTAIN : TYPO_POSSIBLE;
}

static bool are_swapped(struct str a, struct str b, size_t at)
{
	return at + 1 < a.len && a.ptr[at] == b.ptr[at + 1] && a.ptr[at + 1] == b.ptr[at] &&
	       !ascii_is_digit(a.ptr[at]) && !ascii_is_digit(b.ptr[at]) &&
	       word_length(a, at) >= SHORTEST_WORD && same_from(a, at + 2, b, at + 2);
}

enum typo typo_between(struct str a, struct str b)
{
	size_t at = 0;

	if (a.len < b.len)
		return typo_between(b, a);
	if (a.len > b.len + 1 || str_eq(a, b))
		return TYPO_NONE;
	while (at < b.len && ascii_lower(a.ptr[at]) == ascii_lower(b.ptr[at]))
		at++;
	if (a.len > b.len)
		return same_from(a, at + 1, b, at) ? added_character(a, at) : TYPO_NONE;
	if (at == a.len || are_swapped(a, b, at))
		return TYPO_CERTAIN;
	return same_from(a, at + 1, b, at + 1) ? replaced_character(a, b, at) : TYPO_NONE;
}

/* Writes `lower` without the character at `dropped`, or whole if that is its length. */
static struct str remainder_of(char *room, struct str lower, size_t dropped)
{
	size_t kept = dropped < lower.len ? lower.len - dropped - 1 : 0;

	memcpy(room, lower.ptr, dropped);
	memcpy(room + dropped, lower.ptr + lower.len - kept, kept);
	return (struct str){room, dropped + kept};
}

/* A digit is never a slip. Passing over digits keeps the lists short among numbered names. */
static bool is_worth_dropping(struct str lower, size_t at)
{
	return at == lower.len ||
	       (!ascii_is_digit(lower.ptr[at]) && (!at || lower.ptr[at] != lower.ptr[at - 1]));
}

void typo_index_add(struct arena *arena, struct typo_index *index, struct str name)
{
	if (!name.len || name.len > LONGEST_NAME || !map_add_key(arena, &index->known, name))
		return;

	struct str lower = str_lower(arena, name);

	for (size_t at = 0; at <= name.len; at++) {
		if (!is_worth_dropping(lower, at))
			continue;

		void **slot = map_slot(arena, &index->by_remainder,
				       remainder_of(arena_alloc(arena, name.len), lower, at));
		struct typo_entry *entry = ARENA_NEW(arena, struct typo_entry);

		*entry = (struct typo_entry){*slot, name};
		*slot = entry;
	}
}

struct str_list typo_index_find(struct arena *arena, const struct typo_index *index,
				struct str name)
{
	struct str_list found = {0};
	char room[LONGEST_NAME];

	if (!name.len || name.len > LONGEST_NAME || !index->known.count)
		return found;

	struct str lower = str_lower(arena, name);

	for (size_t at = 0; at <= name.len; at++) {
		if (!is_worth_dropping(lower, at))
			continue;
		for (const struct typo_entry *entry =
			     map_get(&index->by_remainder, remainder_of(room, lower, at));
		     entry; entry = entry->next)
			if (typo_between(name, entry->name) != TYPO_NONE)
				ARRAY_PUSH(arena, &found, entry->name);
	}
	return found;
}
