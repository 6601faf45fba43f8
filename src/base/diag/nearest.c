#include "base/diag/nearest.h"

#include "base/core/ascii.h"

enum { CHARACTERS_PER_EDIT = 3 };

static size_t smaller(size_t a, size_t b)
{
	return a < b ? a : b;
}

static bool same_letter(struct str a, size_t i, struct str b, size_t j)
{
	return ascii_lower(a.ptr[i]) == ascii_lower(b.ptr[j]);
}

/*
 * Row i, column j of the table is the distance between a[..i] and b[..j]. Three rows are kept.
 * No row has a smaller minimum than the one before, so one above `allowed` ends the work early.
 */
static size_t edit_distance(struct str a, struct str b, size_t allowed)
{
	uint8_t rows[3][NEAREST_LONGEST_NAME + 1] = {0};

	for (size_t j = 0; j <= b.len; j++)
		rows[0][j] = (uint8_t)j;
	for (size_t i = 1; i <= a.len; i++) {
		uint8_t *row = rows[i % 3];
		const uint8_t *above = rows[(i + 2) % 3];
		const uint8_t *two_above = rows[(i + 1) % 3];
		size_t least = i;

		row[0] = (uint8_t)i;
		for (size_t j = 1; j <= b.len; j++) {
			size_t replaced = above[j - 1] + !same_letter(a, i - 1, b, j - 1);

			row[j] = (uint8_t)smaller(replaced, smaller(above[j], row[j - 1]) + 1);
			if (i > 1 && j > 1 && same_letter(a, i - 1, b, j - 2) &&
			    same_letter(a, i - 2, b, j - 1))
				row[j] = (uint8_t)smaller(row[j], two_above[j - 2] + 1);
			least = smaller(least, row[j]);
		}
		if (least > allowed)
			return least;
	}
	return rows[a.len % 3][b.len];
}

void nearest_offer(struct nearest *nearest, struct str name)
{
	size_t shorter = smaller(name.len, nearest->wanted.len);
	size_t longer = name.len + nearest->wanted.len - shorter;
	size_t allowed = smaller(longer / CHARACTERS_PER_EDIT, NEAREST_MOST_EDITS);

	if (longer > NEAREST_LONGEST_NAME || longer - shorter > allowed)
		return;

	size_t same = str_common_length(nearest->wanted, name);
	size_t distance =
		edit_distance(str_skip(nearest->wanted, same), str_skip(name, same), allowed);

	if (distance <= allowed && (!nearest->best.len || distance < nearest->distance)) {
		nearest->best = name;
		nearest->distance = distance;
	}
}

struct str nearest_name(struct str wanted, const struct str_list *names)
{
	struct nearest nearest = {.wanted = wanted};

	ARRAY_EACH(name, names)
		nearest_offer(&nearest, *name);
	return nearest.best;
}
