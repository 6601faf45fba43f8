/* What a review has not looked at. What the change touches is listed, and the rest is summed up. */
#include "base/diag/summary.h"
#include "tools/check/report.h"
#include "tools/review/items.h"

enum { NAMES_SHOWN = 50 };

struct gap_writer {
	struct arena *arena;
	struct items *items;
	const struct review *review;
	struct buf text;
};

static void finish_item(struct gap_writer *writer)
{
	if (writer->text.len)
		ARRAY_PUSH(writer->arena, writer->items,
			   (struct item){SECTION_GAPS,
					 .text = buf_finish(&writer->text, writer->arena)});
}

static const char *describe_need(unsigned needs)
{
	if (needs & NEEDS_HELM)
		return "Helm (--enable-helm)";
	return needs & NEEDS_PLUGIN ? "a plugin (--enable-alpha-plugins, or --skip-plugins)"
				    : "the network";
}

static void add_cause(struct gap_writer *writer, const struct reviewed_root *root,
		      const struct str_list *names)
{
	if (root->state == STATE_UNRENDERED)
		buf_printf(&writer->text,
			   "affected, but in need of %s: ", describe_need(root->needs));
	else
		buf_add(&writer->text, STR("affected, but broken before too: "));
	add_name_list(&writer->text, names, NAMES_SHOWN);
	buf_add(&writer->text, STR("  "));
	buf_add_escaped(&writer->text, root->error);
	buf_add_char(&writer->text, '\n');
	finish_item(writer);
}

/* Roots that fail for one reason share an item. */
static void add_affected_roots(struct gap_writer *writer, enum root_state state)
{
	ARRAY_OF(const struct reviewed_root *) firsts = {0};
	struct map names = {0};

	ARRAY_EACH(root, &writer->review->roots) {
		if (root->state != state || !root->is_affected)
			continue;

		struct str_list *same = map_get(&names, root->error);

		if (!same) {
			same = ARENA_NEW(writer->arena, struct str_list);
			map_put(writer->arena, &names, root->error, same);
			ARRAY_PUSH(writer->arena, &firsts, root);
		}
		ARRAY_PUSH(writer->arena, same, root->name);
	}
	ARRAY_EACH(first, &firsts)
		add_cause(writer, *first, map_get(&names, (*first)->error));
}

static void add_newly_skipped(struct gap_writer *writer)
{
	ARRAY_EACH(each, &writer->review->newly_skipped) {
		buf_add(&writer->text, each->is_partial ? STR("no longer rendered: a source of ")
							: STR("no longer rendered: "));
		buf_add_escaped(&writer->text, each->deployment);
		buf_add(&writer->text, STR(", because "));
		buf_add_escaped(&writer->text, each->reason);
		buf_add_char(&writer->text, '\n');
		finish_item(writer);
	}
}

/* "2 roots WHAT: a, b", where WHAT does not depend on the number. */
static void add_summary(struct gap_writer *writer, const struct str_list *names, const char *noun,
			const char *what)
{
	if (!names->count)
		return;
	summary_add_count(&writer->text, names->count, noun);
	buf_printf(&writer->text, " %s", what);
	summary_add_names(&writer->text, names, "other");
	finish_item(writer);
}

static void add_other_roots(struct gap_writer *writer)
{
	struct str_list broken = {0}, unrendered = {0}, partial = {0};

	ARRAY_EACH(root, &writer->review->roots) {
		if (root->state == STATE_STILL_BROKEN && !root->is_affected)
			ARRAY_PUSH(writer->arena, &broken, root->name);
		else if (root->state == STATE_UNRENDERED && !root->is_affected)
			ARRAY_PUSH(writer->arena, &unrendered, root->name);
		else if (root->needs && root->state != STATE_UNRENDERED)
			ARRAY_PUSH(writer->arena, &partial, root->name);
	}
	add_summary(writer, &partial, "root", "rendered without plugins (--skip-plugins)");
	add_summary(writer, &broken, "unaffected root", "already broken");
	add_summary(writer, &unrendered, "unaffected root",
		    "in need of Helm, a plugin or the network");
}

static void add_deployment_gaps(struct gap_writer *writer)
{
	struct deployment_gaps gaps = writer->review->gaps;
	struct str_list skipped = {0};

	ARRAY_EACH(each, &gaps.skipped)
		if (!skipped.count || !str_eq(skipped.items[skipped.count - 1], each->deployment))
			ARRAY_PUSH(writer->arena, &skipped, each->deployment);
	add_summary(writer, &skipped, "deployment", "from other sources or charts");
	gaps.skipped.count = 0;
	deployment_gaps_text(&writer->text, &gaps, false);
	finish_item(writer);
}

void items_add_gaps(struct arena *arena, struct items *items, const struct review *review)
{
	struct gap_writer writer = {arena, items, review};

	add_affected_roots(&writer, STATE_UNRENDERED);
	add_affected_roots(&writer, STATE_STILL_BROKEN);
	add_newly_skipped(&writer);
	if (review->unread_files.count) {
		summary_add_count(&writer.text, review->unread_files.count, "changed file");
		buf_add(&writer.text, STR(" that no root reads: "));
		add_name_list(&writer.text, &review->unread_files, NAMES_SHOWN);
		finish_item(&writer);
	}
	coverage_summarize(&writer.text, arena, &review->coverage);
	finish_item(&writer);
	add_other_roots(&writer);
	add_deployment_gaps(&writer);
}
