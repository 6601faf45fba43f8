/* The report as JSON. It leaves nothing out. */
#include "base/diag/line_index.h"
#include "tools/check/report.h"
#include "tools/diff/diff_report.h"
#include "tools/review/report.h"

static void add_optional(struct json parent, const char *key, struct str text)
{
	if (text.len)
		json_add_escaped(parent, key, text);
}

static void add_findings(struct json document, const struct review *review)
{
	struct json findings = json_add_list(document, "findings");
	struct json notes = json_add_list(document, "notes");
	struct json exceptions = json_add_list(document, "exceptions");
	struct line_index line_index = {0};

	for (const struct diagnostic *each = review->added.first; each; each = each->next) {
		const struct str_list *roots = map_get_by_address(&review->roots_of_added, each);
		struct json entry = finding_add_json(
			each->severity == SEVERITY_NOTE ? notes : findings, &line_index, each);

		json_add_escaped_list(entry, "roots", roots ? roots : &(struct str_list){0});
	}
	ARRAY_EACH(exception, &review->exceptions) {
		struct json entry = json_add_map(exceptions, NULL);

		json_add_escaped(entry, "message", exception->text);
		json_add_location(entry, line_index_find(&line_index, exception->pos));
	}
	line_index_release(&line_index);
}

static void add_needs(struct json list, unsigned needs)
{
	if (needs & NEEDS_NETWORK)
		json_add_text(list, NULL, STR("network"));
	if (needs & NEEDS_HELM)
		json_add_text(list, NULL, STR("helm"));
	if (needs & NEEDS_PLUGIN)
		json_add_text(list, NULL, STR("plugin"));
}

static void add_root(struct json list, const struct reviewed_root *root)
{
	static const char *const statuses[] = {
		[STATE_SAME] = "unchanged",
		[STATE_CHANGED] = "changed",
		[STATE_ADDED] = "added",
		[STATE_REMOVED] = "removed",
		[STATE_BROKEN] = "broken",
		[STATE_REPAIRED] = "repaired",
		[STATE_STILL_BROKEN] = "still-broken",
		[STATE_UNRENDERED] = "not-rendered",
	};
	struct json entry = json_add_map(list, NULL);

	json_add_escaped(entry, "root", root->name);
	json_add_text(entry, "status", str_from(statuses[root->state]));
	json_add_bool(entry, "affected", root->is_affected);
	json_add_bool(entry, "reordered", root->is_reordered);
	add_optional(entry, "movedFrom", root->earlier_name);
	add_optional(entry, "error", root->error);
	if (root->needs)
		add_needs(json_add_list(entry, "needs"), root->needs);
}

static void add_places(struct json entry, const struct places *places)
{
	struct json list = json_add_list(entry, "places");

	ARRAY_EACH(place, places) {
		struct json each = json_add_map(list, NULL);

		json_add_escaped(each, "root", place->root);
		json_add_escaped(each, "resource", place->resource);
	}
}

static void add_groups(struct json document, const struct review *review)
{
	static const char *const kinds[] = {
		[RISK_DELETION] = "deletion", [RISK_ACCESS] = "access", [RISK_RESTART] = "restart"};
	struct json risks = json_add_list(document, "risks"),
		    images = json_add_list(document, "images");
	struct json changes = json_add_list(document, "changes");

	ARRAY_EACH(risk, &review->risks) {
		struct json entry = json_add_map(risks, NULL);

		json_add_text(entry, "kind", str_from(kinds[risk->kind]));
		json_add_escaped(entry, "effect", risk->effect);
		add_places(entry, &risk->places);
	}
	ARRAY_EACH(image, &review->images) {
		struct json entry = json_add_map(images, NULL);

		add_optional(entry, "before", image->before);
		add_optional(entry, "after", image->after);
		add_places(entry, &image->places);
	}
	ARRAY_EACH(change, &review->changes) {
		struct json entry = json_add_map(changes, NULL);

		json_add_text(entry, "status", str_from(diff_status_name(change->example.change)));
		json_add_text(entry, "diff", change->example.lines.hunks);
		if (change->summary.count)
			json_add_escaped_list(entry, "summary", &change->summary);
		add_places(entry, &change->places);
	}
}

static void add_summary(struct json summary, const struct review *review)
{
	json_add_count(summary, "roots", review->roots.count);
	json_add_count(summary, "oldFindings", review->old_findings);
	json_add_count(summary, "mendedFindings", review->mended_findings);
	json_add_escaped_list(summary, "unreadFiles", &review->unread_files);

	struct json newly_skipped = json_add_list(summary, "newlySkipped");

	ARRAY_EACH(each, &review->newly_skipped)
		json_add_escaped(newly_skipped, NULL, each->deployment);
	coverage_add_json(summary, &review->coverage);
	deployment_gaps_json(summary, &review->gaps);
}

void review_json(struct buf *out, struct arena *arena, const struct review *review)
{
	static const char *const verdicts[] = {
		[VERDICT_PASS] = "pass", [VERDICT_UNKNOWN] = "unknown", [VERDICT_FAIL] = "fail"};
	struct json document = json_new(arena);
	struct json roots = json_add_list(document, "roots");

	json_add_text(document, "verdict", str_from(verdicts[review->verdict]));
	json_add_bool(document, "changed", review_has_changes(review));
	json_add_text(document, "base", review->base);
	add_findings(document, review);
	ARRAY_EACH(root, &review->roots)
		if (root->state != STATE_SAME || root->earlier_name.len || root->needs)
			add_root(roots, root);
	add_groups(document, review);
	add_summary(json_add_map(document, "summary"), review);
	json_write(out, document);
}
