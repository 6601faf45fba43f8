#include "base/diag/known_names.h"

#include <stdlib.h>

#include "base/core/ascii.h"
#include "base/core/vector.h"

/* In a shorter list, a pass over the letter counts is faster than a search of the tree. */
enum { FEWEST_FOR_TREE = 64 };

/* Effort is counted in comparisons of letter counts. The most is about a hundredth of a second. */
enum { EFFORT_OF_DISTANCE = 50, MOST_EFFORT = 4000000 };

struct known_name {
	char letters[VECTOR_SIZE]; /* how many bytes end in each four bits, which ignores case */
	struct str name;
	size_t position;
};

static void count_letters(struct known_name *known)
{
	for (size_t i = 0; i < known->name.len; i++)
		known->letters[(unsigned char)known->name.ptr[i] % VECTOR_SIZE]++;
}

void known_names_add(struct arena *arena, struct known_names *names, struct str name)
{
	if (name.len > NEAREST_LONGEST_NAME || !map_add_key(arena, &names->seen, name))
		return;

	struct known_name *known = ARENA_NEW(arena, struct known_name);

	*known = (struct known_name){.name = name, .position = names->count};
	count_letters(known);
	ARRAY_PUSH(arena, names, known);
	prefix_tree_add(arena, &names->tree, name, known);
}

/* A lower bound of the distance: each letter that one name has and the other lacks takes an edit.
 */
static size_t fewest_edits(const struct known_name *wanted, const struct known_name *known)
{
	unsigned_vector own = (unsigned_vector)vector_load(wanted->letters);
	unsigned_vector other = (unsigned_vector)vector_load(known->letters);
	size_t dropped = vector_sum((own - other) & (unsigned_vector)(own > other));

	return dropped +
	       (known->name.len > wanted->name.len ? known->name.len - wanted->name.len : 0);
}

/* Whether `text` from `at` on starts with what `prefix` has from `from` on, ignoring case. */
static bool continues(struct str prefix, size_t from, struct str text, size_t at)
{
	for (; from < prefix.len; from++, at++)
		if (at >= text.len || ascii_lower(prefix.ptr[from]) != ascii_lower(text.ptr[at]))
			return false;
	return true;
}

/* Allows for one byte that is replaced, added, dropped or swapped with the next. */
static bool may_be_one_edit_away(const void *context, struct str prefix, size_t passed)
{
	struct str wanted = *(const struct str *)context;
	size_t at = 0;

	(void)passed;
	while (at < prefix.len && continues(str_slice(prefix, 0, at + 1), at, wanted, at))
		at++;
	return continues(prefix, at + 1, wanted, at + 1) || continues(prefix, at + 1, wanted, at) ||
	       continues(prefix, at, wanted, at + 1) ||
	       (continues(str_slice(prefix, 0, at + 1), at, wanted, at + 1) &&
		continues(prefix, at + 2, wanted, at + 2));
}

static int compare_positions(const void *a, const void *b)
{
	size_t first = (*(struct known_name *const *)a)->position;
	size_t second = (*(struct known_name *const *)b)->position;

	return (first > second) - (first < second);
}

static struct known_names within_one_edit(struct arena *arena, const struct known_names *names,
					  struct str wanted)
{
	struct prefix_search search = {may_be_one_edit_away, &wanted, SIZE_MAX};
	struct known_names close = {0};

	prefix_tree_search(arena, &names->tree, &search);
	ARRAY_EACH(known, &search.found)
		ARRAY_PUSH(arena, &close, *known);
	if (close.count)
		qsort(close.items, close.count, sizeof(struct known_name *), compare_positions);
	return close;
}

static struct nearest nearest_of(struct known_names *names, struct str name, name_filter *filter,
				 const void *context)
{
	struct known_name wanted = {.name = name};
	struct nearest nearest = {.wanted = name};
	size_t too_far = NEAREST_MOST_EDITS + 1;

	count_letters(&wanted);
	names->effort += names->count;
	ARRAY_EACH(known, names) {
		if (fewest_edits(&wanted, *known) >= too_far)
			continue;

		struct nearest offered = nearest;

		names->effort += EFFORT_OF_DISTANCE;
		nearest_offer(&offered, (*known)->name);
		if (offered.best.len && offered.distance < too_far &&
		    filter(context, offered.best)) {
			nearest = offered;
			too_far = nearest.distance;
		}
	}
	return nearest;
}

struct str known_names_nearest(struct arena *arena, struct known_names *names, struct str wanted,
			       name_filter *filter, const void *context)
{
	if (wanted.len > NEAREST_LONGEST_NAME)
		return STR("");

	/* Most typing mistakes are a single edit. */
	if (names->count >= FEWEST_FOR_TREE) {
		struct known_names close = within_one_edit(arena, names, wanted);
		struct nearest nearest = nearest_of(&close, wanted, filter, context);

		if ((nearest.best.len && nearest.distance <= 1) || names->effort > MOST_EFFORT)
			return nearest.best;
	}
	return nearest_of(names, wanted, filter, context).best;
}
