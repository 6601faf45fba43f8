/* The diff of a review: what has become of whole roots, then each change under the roots that have
 * it. */
#include "base/core/utf8.h"
#include "base/diag/summary.h"
#include "tools/diff/diff_report.h"
#include "tools/review/items.h"

enum { ROOTS_SHOWN = 100, OTHERS_SHOWN = 20, BRIEF_LINES = 12, BRIEF_WIDTH = 160 };

static void add_root_line(struct buf *out, const struct reviewed_root *root)
{
	static const char *const verbs[] = {[STATE_ADDED] = "added ",
					    [STATE_REMOVED] = "removed ",
					    [STATE_REPAIRED] = "repaired "};
	const char *verb = root->state <= STATE_REPAIRED ? verbs[root->state] : NULL;

	if (root->earlier_name.len) {
		buf_add(out, STR("moved "));
		buf_add_escaped(out, root->earlier_name);
		buf_add(out, STR(" to "));
	} else if (verb || root->is_reordered) {
		buf_add(out, str_from(verb ? verb : "reordered the resources of "));
	} else {
		return;
	}
	buf_add_escaped(out, root->name);
	if (verb && root->resources) {
		buf_add(out, STR(", with "));
		summary_add_count(out, root->resources, "resource");
	}
	buf_add_char(out, '\n');
}

static struct str heading_for(struct arena *arena, const struct places *places)
{
	struct str_list roots = {0};
	struct buf text = {0};

	ARRAY_EACH(place, places)
		if (!roots.count || !str_eq(roots.items[roots.count - 1], place->root))
			ARRAY_PUSH(arena, &roots, place->root);
	buf_add(&text, STR("=== "));
	if (roots.count > 1)
		buf_printf(&text, "%zu roots: ", roots.count);
	add_name_list(&text, &roots, ROOTS_SHOWN);
	return buf_finish(&text, arena);
}

static void add_title(struct buf *out, const struct change_group *group)
{
	static const char *const marks[] = {[RESOURCE_ADDED] = "+++ added ",
					    [RESOURCE_REMOVED] = "--- removed ",
					    [RESOURCE_CHANGED] = "*** "};

	buf_add(out, str_from(marks[group->example.change]));
	buf_add_escaped(out, group->places.items[0].resource);
	buf_add_char(out, '\n');
	if (group->others.count) {
		buf_add(out, STR("    and likewise "));
		add_name_list(out, &group->others, OTHERS_SHOWN);
	}
}

/* The first few lines that differ, each cut to a width. */
static void add_brief_lines(struct arena *arena, struct buf *out, const struct line_diff *diff)
{
	struct str rest = diff->hunks, line;
	struct buf kept = {0};
	size_t shown = 0;

	while (diff->removed && shown < BRIEF_LINES && str_cut(rest, '\n', &line, &rest)) {
		if (line.ptr[0] != '+' && line.ptr[0] != '-')
			continue;
		if (line.len > BRIEF_WIDTH)
			line = str_concat(
				arena, str_slice(line, 0, utf8_character_start(line, BRIEF_WIDTH)),
				STR("..."));
		buf_printf(&kept, "%.*s\n", STR_ARG(line));
		shown++;
	}
	diff_add_hunks(out, buf_str(&kept), false);
	if (diff->added + diff->removed > shown) {
		buf_add(out, STR("    and "));
		summary_add_count(out, diff->added + diff->removed - shown,
				  shown ? "more line" : "line");
		buf_add_char(out, '\n');
	}
	buf_release(&kept);
}

static struct item describe_group(struct arena *arena, const struct change_group *group,
				  bool colour)
{
	const struct line_diff *lines = &group->example.lines;
	struct item item = {SECTION_CHANGES,
			    .is_addition = group->example.change == RESOURCE_ADDED};
	struct buf text = {0}, brief = {0};

	add_title(&text, group);
	ARRAY_EACH(line, &group->summary) {
		buf_add(&text, STR("    "));
		buf_add_escaped(&text, *line);
		buf_add_char(&text, '\n');
	}
	diff_add_hunks(&text, lines->hunks, colour);
	if (lines->hunks.len) {
		add_title(&brief, group);
		add_brief_lines(arena, &brief, lines);
	}
	item.text = buf_finish(&text, arena);
	item.brief = buf_finish(&brief, arena);
	return item;
}

void items_add_changes(struct arena *arena, struct items *items, const struct review *review,
		       bool colour)
{
	struct str_list headings = {0};
	struct map by_heading = {0};

	ARRAY_EACH(root, &review->roots) {
		struct buf line = {0};

		add_root_line(&line, root);
		if (line.len)
			ARRAY_PUSH(
				arena, items,
				(struct item){SECTION_CHANGES, .text = buf_finish(&line, arena)});
	}
	ARRAY_EACH(group, &review->changes) {
		struct item item = describe_group(arena, group, colour);

		item.heading = heading_for(arena, &group->places);

		struct items **same = (struct items **)map_slot(arena, &by_heading, item.heading);

		if (!*same) {
			*same = ARENA_NEW(arena, struct items);
			ARRAY_PUSH(arena, &headings, item.heading);
		}
		ARRAY_PUSH(arena, *same, item);
	}
	ARRAY_EACH(heading, &headings) {
		const struct items *same = map_get(&by_heading, *heading);

		ARRAY_EACH(item, same)
			ARRAY_PUSH(arena, items, *item);
	}
}
