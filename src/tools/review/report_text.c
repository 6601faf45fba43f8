/* The verdict of a review, and the report as text. */
#include "base/diag/summary.h"
#include "tools/review/items.h"

enum { SHORT_ID = 12 };

struct counts {
	size_t findings, notes;
	size_t changed, broken, unjudged, still_broken;
};

static struct counts count_all(const struct review *review)
{
	struct counts counts = {0};

	for (const struct diagnostic *each = review->added.first; each; each = each->next) {
		counts.notes += each->severity == SEVERITY_NOTE;
		counts.findings +=
			each->severity != SEVERITY_NOTE && each->severity != SEVERITY_ERROR;
	}
	ARRAY_EACH(root, &review->roots) {
		counts.changed += root_has_changed(root);
		counts.broken += root->state == STATE_BROKEN;
		counts.unjudged += root->is_affected && root->state == STATE_UNRENDERED;
		counts.still_broken += root->is_affected && root->state == STATE_STILL_BROKEN;
	}
	return counts;
}

static void add_count(struct buf *out, size_t count, const char *noun, const char *after)
{
	if (!count)
		return;
	buf_add(out, STR(", "));
	summary_add_count(out, count, noun);
	buf_add(out, str_from(after));
}

struct str review_verdict_line(struct arena *arena, const struct review *review)
{
	static const char *const words[] = {[VERDICT_PASS] = "PASS",
					    [VERDICT_UNKNOWN] = "CANNOT JUDGE",
					    [VERDICT_FAIL] = "FAIL"};
	struct counts counts = count_all(review);
	struct buf line = {0};

	buf_printf(&line, "%s: ", words[review->verdict]);
	summary_add_count(&line, counts.findings, "new finding");
	add_count(&line, counts.broken, "newly broken root", "");
	add_count(&line, counts.unjudged, "affected root", " not rendered");
	add_count(&line, counts.still_broken, "affected root", " broken already");
	add_count(&line, counts.notes, "new note", "");
	add_count(&line, review->exceptions.count, "new exception", "");
	add_count(&line, review->old_findings, "old finding", "");
	add_count(&line, review->mended_findings, "mended finding", "");
	buf_printf(&line, "; %zu of ", counts.changed);
	summary_add_count(&line, review->roots.count, "root");
	buf_printf(&line, " changed since %.*s", SHORT_ID, str_copy(arena, review->base).ptr);
	return buf_finish(&line, arena);
}

static void add_bold_line(struct buf *out, struct str line, bool colour)
{
	buf_printf(out, colour ? "\x1b[1m%.*s\x1b[0m\n" : "%.*s\n", STR_ARG(line));
}

void review_text(struct buf *out, struct arena *arena, const struct review *review, bool colour)
{
	struct items items = review_items(arena, review, colour);
	const struct item *last = NULL;

	add_bold_line(out, review_verdict_line(arena, review), colour);
	if (review->base_description.len) {
		buf_add(out, STR("The base is "));
		buf_add_escaped(out, review->base_description);
		buf_add(out, STR(".\n"));
	}
	ARRAY_EACH(item, &items) {
		if (!last || last->section != item->section) {
			buf_add_char(out, '\n');
			add_bold_line(out, str_from(section_words[item->section].title), colour);
		}
		if (!last || !str_eq(last->heading, item->heading))
			buf_add(out, item->heading);
		buf_add(out, item->text);
		last = item;
	}
}
