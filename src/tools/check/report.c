#include "tools/check/report.h"

#include "base/core/escape.h"
#include "base/diag/summary.h"
#include "tools/check/finding_parts.h"

static struct str_list unchecked_kinds(struct arena *arena, const struct coverage *coverage)
{
	struct str_list kinds = {0};

	ARRAY_EACH(kind, &coverage->unchecked)
		if (!kinds.count || !str_eq(*kind, kinds.items[kinds.count - 1]))
			ARRAY_PUSH(arena, &kinds, *kind);
	return kinds;
}

void coverage_summarize(struct buf *out, struct arena *arena, const struct coverage *coverage)
{
	struct str_list kinds = unchecked_kinds(arena, coverage);

	if (kinds.count) {
		buf_add(out, STR("no schema for "));
		summary_add_count(out, coverage->unchecked.count, "resource");
		summary_add_names(out, &kinds, "other kind");
	}
	if (coverage->skipped_rules) {
		buf_add(out, STR("skipped "));
		summary_add_count(out, coverage->skipped_rules, "CEL rule");
		buf_add(out, STR(" that could not be evaluated\n"));
	}
}

void coverage_add_json(struct json summary, const struct coverage *coverage)
{
	struct str_list kinds = unchecked_kinds(summary.arena, coverage);

	json_add_count(summary, "resources", coverage->resources);
	json_add_count(summary, "resourcesWithoutSchema", coverage->unchecked.count);
	json_add_escaped_list(summary, "kindsWithoutSchema", &kinds);
	json_add_count(summary, "rulesSkipped", coverage->skipped_rules);
}

static void summarize_gaps(struct buf *out, const struct report *report)
{
	coverage_summarize(out, report->findings->arena, &report->coverage);
	if (report->passed_over.count) {
		buf_add(out, STR("passed over "));
		summary_add_count(out, report->passed_over.count, "file");
		buf_add(out, STR(" with no schema"));
		summary_add_names(out, &report->passed_over, "other");
	}
}

static const char *noun_for_roots(const struct report *report)
{
	if (report->files && report->files == report->roots)
		return "file";
	return report->deployment_gaps ? "deployment" : "root";
}

void report_summary(struct buf *out, const struct report *report)
{
	size_t findings = 0;

	for (const struct diagnostic *each = report->findings->first; each; each = each->next)
		findings += each->severity != SEVERITY_ERROR && each->severity != SEVERITY_NOTE;
	summary_add_count(out, findings, "finding");
	buf_add(out, STR(" in "));
	summary_add_count(out, report->coverage.resources, "resource");
	if (report->roots != 1) {
		buf_add(out, STR(" of "));
		summary_add_count(out, report->roots, noun_for_roots(report));
	}
	buf_add_char(out, '\n');
	if (report->notes) {
		summary_add_count(out, report->notes, "note");
		buf_add(out, report->shows_notes ? STR("\n") : STR(", which --strict shows\n"));
	}
	if (report->silenced)
		buf_printf(out, "%zu silenced by comments or settings\n", report->silenced);
	summarize_gaps(out, report);
	if (report->deployment_gaps)
		deployment_gaps_text(out, report->deployment_gaps, false);
	ARRAY_EACH(root, &report->failed_roots) {
		buf_add(out, STR("does not build: "));
		buf_add_escaped(out, *root);
		buf_add_char(out, '\n');
	}
}

struct json finding_add_json(struct json list, struct line_index *line_index,
			     const struct diagnostic *finding)
{
	struct json entry = json_add_map(list, NULL);

	json_add_text(entry, "rule", finding_rule(finding));
	json_add_text(entry, "severity", finding_level(finding));
	json_add_escaped(entry, "message", finding->message);
	json_add_location(entry, line_index_find(line_index, finding->pos));
	if (finding->hint.len)
		json_add_text(entry, "hint", finding_hint(list.arena, finding));
	if (finding->related_message.len) {
		struct json note = json_add_map(entry, "note");

		json_add_escaped(note, "message", finding->related_message);
		json_add_location(note, line_index_find(line_index, finding->related));
	}
	return entry;
}

void report_json(struct buf *out, const struct report *report)
{
	struct json document = json_new(report->findings->arena);
	struct json findings = json_add_list(document, "findings");
	struct json notes = report->shows_notes ? json_add_list(document, "notes") : findings;
	struct json summary = json_add_map(document, "summary");
	struct line_index line_index = {0};

	for (const struct diagnostic *each = report->findings->first; each; each = each->next)
		finding_add_json(each->severity == SEVERITY_NOTE ? notes : findings, &line_index,
				 each);
	json_add_count(summary, "roots", report->roots);
	coverage_add_json(summary, &report->coverage);
	json_add_escaped_list(summary, "failedRoots", &report->failed_roots);
	json_add_count(summary, "notes", report->notes);
	if (report->silenced)
		json_add_count(summary, "silenced", report->silenced);
	json_add_escaped_list(summary, "filesPassedOver", &report->passed_over);
	if (report->deployment_gaps)
		deployment_gaps_json(summary, report->deployment_gaps);
	json_write(out, document);
	line_index_release(&line_index);
}
