#include "yaml/splice/item_match.h"

#include "base/core/map.h"
#include "base/text/line_match.h"
#include "yaml/write/print.h"

typedef struct str item_key(struct arena *arena, const struct node *item);

/* Consecutive items, and their flags. */
struct run {
	struct node *const *items;
	bool *matched;
	size_t count;
};

static struct str whole_value(struct arena *arena, const struct node *item)
{
	struct diag ignored = {.arena = arena};
	struct buf out = {0};

	if (node_is_scalar(item))
		return node_text(item);
	json_print(&out, &ignored, item);
	return buf_finish(&out, arena);
}

/* What an edit leaves as it is: the name of an entry, or the key of a literal. */
static struct str identity(struct arena *arena, const struct node *item)
{
	struct str key, value;

	(void)arena;
	str_cut(node_text(item), '=', &key, &value);
	return node_is_scalar(item) ? key : node_text(node_get(item, STR("name")));
}

static struct line_sequence number_items(struct arena *arena, struct map *numbers, struct run run,
					 item_key *key)
{
	uint32_t *sequence = ARENA_NEW_ARRAY(arena, uint32_t, run.count);

	for (size_t i = 0; i < run.count; i++) {
		void **first = map_slot(arena, numbers, key(arena, run.items[i]));

		sequence[i] = *first ? *(uint32_t *)*first : (uint32_t)numbers->count - 1;
		*first = &sequence[i];
	}
	return (struct line_sequence){sequence, run.matched, run.count};
}

static void match_by(struct arena *arena, struct run old, struct run new, item_key *key)
{
	if (!old.count || !new.count)
		return;

	struct map numbers = {0};
	struct line_sequence a = number_items(arena, &numbers, old, key);
	struct line_sequence b = number_items(arena, &numbers, new, key);

	lines_match(arena, a, b, numbers.count);
}

/* Takes the unmatched items off the front of `*rest`, and then one that is matched. */
static struct run take_unmatched(struct run *rest)
{
	struct run gap = {rest->items, rest->matched};

	while (gap.count < rest->count && !rest->matched[gap.count])
		gap.count++;

	size_t taken = gap.count + (gap.count < rest->count);

	*rest = (struct run){rest->items + taken, rest->matched + taken, rest->count - taken};
	return gap;
}

struct item_match match_items(struct arena *arena, const struct node *old, const struct node *new)
{
	struct item_match match = {ARENA_NEW_ARRAY(arena, bool, old->len),
				   ARENA_NEW_ARRAY(arena, bool, new->len)};
	struct run olds = {old->items, match.old, old->len},
		   news = {new->items, match.new, new->len};

	match_by(arena, olds, news, whole_value);
	while (olds.count && news.count)
		match_by(arena, take_unmatched(&olds), take_unmatched(&news), identity);
	return match;
}
