/*
 * Myers' search finds the fewest edits, at a cost that grows with their number, so it is cut off at
 * MOST_EDITS. Texts further apart are first split at anchors, the lines that occur once in each, as
 * in patience diff. Between two anchors, a search that is cut off goes on from its best point.
 */
#include "base/text/line_match.h"

enum { MOST_EDITS = 256, UNREACHED = -1 };

#define NO_ANCHOR SIZE_MAX

static struct line_sequence part(struct line_sequence lines, size_t start, size_t end)
{
	return (struct line_sequence){lines.numbers + start, lines.matched + start, end - start};
}

/*
 * A point is a count of lines passed on each side, x in `a` and y in `b`. Of a path's edits, some
 * are removals from `a` and the rest are additions from `b`; those two counts fix x - y.
 */
struct search {
	struct line_sequence a, b;
	ARRAY_OF(ptrdiff_t) furthest; /* the furthest x, by number of edits and then of removals */
	struct arena *arena;
};

struct path {
	ptrdiff_t edits, removals;
};

static ptrdiff_t furthest_x(const struct search *search, struct path path)
{
	size_t index = (size_t)(path.edits * (path.edits + 1) / 2 + path.removals);

	if (path.removals < 0 || path.removals > path.edits || index >= search->furthest.count)
		return UNREACHED;
	return search->furthest.items[index];
}

static ptrdiff_t y_at(struct path path, ptrdiff_t x)
{
	return x + path.edits - 2 * path.removals;
}

/* Returns x just after the path's last edit, or UNREACHED. `*from` is the path before it. */
static ptrdiff_t after_last_edit(const struct search *search, struct path path, struct path *from)
{
	struct path removing = {path.edits - 1, path.removals - 1};
	struct path adding = {path.edits - 1, path.removals};
	ptrdiff_t removed = furthest_x(search, removing), added = furthest_x(search, adding);

	if (removed != UNREACHED && ++removed > (ptrdiff_t)search->a.count)
		removed = UNREACHED;
	if (added != UNREACHED && y_at(path, added) > (ptrdiff_t)search->b.count)
		added = UNREACHED;
	*from = removed > added ? removing : adding;
	if (!path.edits)
		return 0;
	return removed > added ? removed : added;
}

static ptrdiff_t pass_equal_lines(const struct search *search, ptrdiff_t x, ptrdiff_t y)
{
	while (x < (ptrdiff_t)search->a.count && y < (ptrdiff_t)search->b.count &&
	       search->a.numbers[x] == search->b.numbers[y])
		x++, y++;
	return x;
}

/* The path that reaches the end of both sides, or else the one that passes the most lines. */
static struct path find_best_path(struct search *search)
{
	ptrdiff_t all = (ptrdiff_t)(search->a.count + search->b.count), most = UNREACHED;
	struct path best = {0}, path, from;

	search->furthest.count = 0;
	for (path.edits = 0; path.edits <= MOST_EDITS && most < all; path.edits++) {
		for (path.removals = 0; path.removals <= path.edits; path.removals++) {
			ptrdiff_t x = after_last_edit(search, path, &from);

			if (x != UNREACHED)
				x = pass_equal_lines(search, x, y_at(path, x));
			ARRAY_PUSH(search->arena, &search->furthest, x);
			if (x != UNREACHED && x + y_at(path, x) > most) {
				most = x + y_at(path, x);
				best = path;
			}
		}
	}
	return best;
}

/* Marks the equal lines along the path, and narrows the search to the lines after it. */
static void follow_path(struct search *search, struct path path)
{
	ptrdiff_t end_x = furthest_x(search, path), end_y = y_at(path, end_x);

	for (struct path from; path.edits >= 0; path = from)
		for (ptrdiff_t x = after_last_edit(search, path, &from);
		     x < furthest_x(search, path); x++)
			search->a.matched[x] = search->b.matched[y_at(path, x)] = true;
	search->a = part(search->a, (size_t)end_x, search->a.count);
	search->b = part(search->b, (size_t)end_y, search->b.count);
}

static void match_common_end(struct line_sequence *a, struct line_sequence *b)
{
	while (a->count && b->count && a->numbers[a->count - 1] == b->numbers[b->count - 1])
		a->matched[--a->count] = b->matched[--b->count] = true;
}

static void match_between_anchors(struct search *search, struct line_sequence a,
				  struct line_sequence b)
{
	match_common_end(&a, &b);
	search->a = a;
	search->b = b;
	while (search->a.count && search->b.count)
		follow_path(search, find_best_path(search));
}

struct anchor {
	size_t x, y;
	size_t previous; /* in the longest ascending chain that ends here */
};

struct anchors {
	ARRAY_MEMBERS(struct anchor);
};

static struct anchors unique_lines(struct arena *arena, struct line_sequence a,
				   struct line_sequence b, size_t distinct)
{
	struct tally {
		size_t in_a, in_b, y;
	} *tallies = ARENA_NEW_ARRAY(arena, struct tally, distinct);
	struct anchors anchors = {0};

	for (size_t x = 0; x < a.count; x++)
		tallies[a.numbers[x]].in_a++;
	for (size_t y = 0; y < b.count; y++) {
		tallies[b.numbers[y]].in_b++;
		tallies[b.numbers[y]].y = y;
	}
	for (size_t x = 0; x < a.count; x++) {
		const struct tally *tally = &tallies[a.numbers[x]];

		if (tally->in_a == 1 && tally->in_b == 1)
			ARRAY_PUSH(arena, &anchors, (struct anchor){x, tally->y});
	}
	return anchors;
}

/* Finds the longest chain of anchors in which y ascends with x, and returns its last anchor. */
static size_t chain_anchors(struct arena *arena, const struct anchors *anchors)
{
	/* For each length of chain, the last anchor of the chain that ends at the lowest y. */
	size_t *ends = ARENA_NEW_ARRAY(arena, size_t, anchors->count);
	size_t longest = 0;

	for (size_t i = 0; i < anchors->count; i++) {
		size_t low = 0, high = longest;

		while (low < high) {
			size_t middle = low + (high - low) / 2;

			if (anchors->items[ends[middle]].y < anchors->items[i].y)
				low = middle + 1;
			else
				high = middle;
		}
		anchors->items[i].previous = low ? ends[low - 1] : NO_ANCHOR;
		ends[low] = i;
		longest += low == longest;
	}
	return longest ? ends[longest - 1] : NO_ANCHOR;
}

static void match_with_anchors(struct search *search, size_t distinct)
{
	struct line_sequence a = search->a, b = search->b;
	struct anchors anchors = unique_lines(search->arena, a, b, distinct);

	for (size_t i = chain_anchors(search->arena, &anchors); i != NO_ANCHOR;
	     i = anchors.items[i].previous) {
		const struct anchor *anchor = &anchors.items[i];

		match_between_anchors(search, part(a, anchor->x + 1, a.count),
				      part(b, anchor->y + 1, b.count));
		a.matched[anchor->x] = b.matched[anchor->y] = true;
		a.count = anchor->x;
		b.count = anchor->y;
	}
	match_between_anchors(search, a, b);
}

void lines_match(struct arena *scratch, struct line_sequence a, struct line_sequence b,
		 size_t distinct)
{
	if (!a.count || !b.count)
		return;

	struct search search = {a, b, .arena = scratch};
	struct path path = find_best_path(&search);
	ptrdiff_t x = furthest_x(&search, path);

	if ((size_t)(x + y_at(path, x)) == a.count + b.count)
		follow_path(&search, path);
	else
		match_with_anchors(&search, distinct);
}
