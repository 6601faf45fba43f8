#include "tools/check/report.h"

#include "base/core/ascii.h"
#include "base/core/escape.h"
#include "base/core/path.h"
#include "base/diag/line_index.h"
#include "base/diag/summary.h"
#include "tools/check/rules.h"
#include "yaml/write/json_tree.h"

static struct str rule_of(const struct diagnostic *finding)
{
	return str_from(finding->rule ? finding->rule : BUILD_ERROR_RULE);
}

static struct str level_of(const struct diagnostic *finding)
{
	if (finding->severity == SEVERITY_NOTE)
		return STR("note");
	return finding->severity == SEVERITY_ERROR ? STR("error") : STR("warning");
}

static struct str escaped_lines(struct arena *arena, struct str text)
{
	struct str_list lines = str_split(arena, text, STR("\n"));

	ARRAY_EACH(line, &lines)
		*line = str_escaped(arena, *line);
	return str_join(arena, &lines, STR("\n"));
}

/* The message and its hint together, for the formats that have only one field for text. */
static struct str whole_message(struct arena *arena, const struct diagnostic *finding)
{
	struct buf out = {0};

	buf_add_escaped(&out, finding->message);
	if (finding->hint.len)
		buf_printf(&out, "\nhint: %.*s", STR_ARG(escaped_lines(arena, finding->hint)));
	return buf_finish(&out, arena);
}

static struct str_list unchecked_kinds(const struct report *report)
{
	struct str_list kinds = {0};

	ARRAY_EACH(kind, &report->coverage.unchecked)
		if (!kinds.count || !str_eq(*kind, kinds.items[kinds.count - 1]))
			ARRAY_PUSH(report->findings->arena, &kinds, *kind);
	return kinds;
}

static void summarize_gaps(struct buf *out, const struct report *report)
{
	struct str_list kinds = unchecked_kinds(report);

	if (kinds.count) {
		buf_add(out, STR("no schema for "));
		summary_add_count(out, report->coverage.unchecked.count, "resource");
		summary_add_names(out, &kinds, "other kind");
	}
	if (report->coverage.skipped_rules) {
		buf_add(out, STR("skipped "));
		summary_add_count(out, report->coverage.skipped_rules, "CEL rule");
		buf_add(out, STR(" that could not be evaluated\n"));
	}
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
	summarize_gaps(out, report);
	if (report->deployment_gaps)
		deployment_gaps_text(out, report->deployment_gaps, false);
	ARRAY_EACH(root, &report->failed_roots) {
		buf_add(out, STR("does not build: "));
		buf_add_escaped(out, *root);
		buf_add_char(out, '\n');
	}
}

static void add_json_finding(struct json list, struct line_index *line_index,
			     const struct diagnostic *finding)
{
	struct json entry = json_add_map(list, NULL);

	json_add_text(entry, "rule", rule_of(finding));
	json_add_text(entry, "severity", level_of(finding));
	json_add_escaped(entry, "message", finding->message);
	json_add_location(entry, line_index_find(line_index, finding->pos));
	if (finding->hint.len)
		json_add_text(entry, "hint", escaped_lines(list.arena, finding->hint));
	if (finding->related_message.len) {
		struct json note = json_add_map(entry, "note");

		json_add_escaped(note, "message", finding->related_message);
		json_add_location(note, line_index_find(line_index, finding->related));
	}
}

void report_json(struct buf *out, const struct report *report)
{
	struct json document = json_new(report->findings->arena);
	struct json findings = json_add_list(document, "findings");
	struct json notes = report->shows_notes ? json_add_list(document, "notes") : findings;
	struct json summary = json_add_map(document, "summary");
	struct str_list kinds = unchecked_kinds(report);
	struct line_index line_index = {0};

	for (const struct diagnostic *each = report->findings->first; each; each = each->next)
		add_json_finding(each->severity == SEVERITY_NOTE ? notes : findings, &line_index,
				 each);
	json_add_count(summary, "roots", report->roots);
	json_add_count(summary, "resources", report->coverage.resources);
	json_add_count(summary, "resourcesWithoutSchema", report->coverage.unchecked.count);
	json_add_escaped_list(summary, "kindsWithoutSchema", &kinds);
	json_add_escaped_list(summary, "failedRoots", &report->failed_roots);
	json_add_count(summary, "notes", report->notes);
	json_add_count(summary, "rulesSkipped", report->coverage.skipped_rules);
	json_add_escaped_list(summary, "filesPassedOver", &report->passed_over);
	if (report->deployment_gaps)
		deployment_gaps_json(summary, report->deployment_gaps);
	json_write(out, document);
	line_index_release(&line_index);
}

static bool is_plain_in_command(char c)
{
	return c != '%' && c != '\n';
}

static bool is_plain_in_property(char c)
{
	return is_plain_in_command(c) && c != ':' && c != ',';
}

void report_github(struct buf *out, const struct report *report)
{
	struct arena *arena = report->findings->arena;
	struct line_index line_index = {0};

	/* Any finding fails the CI step, so GitHub is told that each is an error. */
	for (const struct diagnostic *each = report->findings->first; each; each = each->next) {
		struct location location = line_index_find(&line_index, each->pos);

		buf_add(out, each->severity == SEVERITY_NOTE ? STR("::notice ") : STR("::error "));
		if (location.file) {
			buf_add(out, STR("file="));
			buf_add_percent_encoded(out, str_escaped(arena, location.file->path),
						is_plain_in_property);
			buf_printf(out, ",line=%u,col=%u,", location.line, location.column);
		}
		buf_printf(out, "title=%.*s::", STR_ARG(rule_of(each)));
		buf_add_percent_encoded(out, whole_message(arena, each), is_plain_in_command);
		if (each->related_message.len) {
			buf_add(out, STR("%0Anote: "));
			buf_add_percent_encoded(out, str_escaped(arena, each->related_message),
						is_plain_in_command);
		}
		buf_add_char(out, '\n');
	}
	line_index_release(&line_index);
}

static bool is_plain_in_uri(char c)
{
	return ascii_is_alphanumeric(c) || str_has_char(STR("-._~/"), c);
}

static void add_sarif_location(struct json entry, struct location location)
{
	struct json physical = json_add_map(entry, "physicalLocation");
	struct json region = json_add_map(physical, "region");
	struct buf uri = {0};

	if (path_is_absolute(location.file->path))
		buf_add(&uri, STR("file://"));
	buf_add_percent_encoded(&uri, location.file->path, is_plain_in_uri);
	json_add_text(json_add_map(physical, "artifactLocation"), "uri",
		      buf_finish(&uri, entry.arena));
	json_add_count(region, "startLine", location.line);
	json_add_count(region, "startColumn", location.column);
}

static void add_sarif_result(struct json results, struct line_index *line_index,
			     const struct diagnostic *finding)
{
	struct json result = json_add_map(results, NULL);
	struct location location = line_index_find(line_index, finding->pos);
	struct location related = line_index_find(line_index, finding->related);

	json_add_text(result, "ruleId", rule_of(finding));
	json_add_text(result, "level", level_of(finding));
	json_add_text(json_add_map(result, "message"), "text",
		      whole_message(results.arena, finding));
	if (location.file)
		add_sarif_location(json_add_map(json_add_list(result, "locations"), NULL),
				   location);
	if (related.file) {
		struct json note = json_add_map(json_add_list(result, "relatedLocations"), NULL);

		json_add_text(json_add_map(note, "message"), "text",
			      str_escaped(results.arena, finding->related_message));
		add_sarif_location(note, related);
	}
}

static void add_sarif_rules(struct json rules, const struct diag *findings)
{
	struct map listed = {0};

	for (const struct diagnostic *each = findings->first; each; each = each->next) {
		if (!map_add_key(rules.arena, &listed, rule_of(each)))
			continue;

		struct json rule = json_add_map(rules, NULL);

		json_add_text(rule, "id", rule_of(each));
		json_add_text(json_add_map(rule, "shortDescription"), "text",
			      str_from(rule_summary(rule_of(each))));
	}
}

void report_sarif(struct buf *out, const struct report *report, struct str tool_version)
{
	struct json log = json_new(report->findings->arena);
	struct json run = json_add_map(json_add_list(log, "runs"), NULL);
	struct json driver = json_add_map(json_add_map(run, "tool"), "driver");
	struct json results = json_add_list(run, "results");
	struct line_index line_index = {0};

	json_add_text(log, "version", STR("2.1.0"));
	json_add_text(run, "columnKind", STR("unicodeCodePoints"));
	json_add_text(driver, "name", STR("kustc"));
	json_add_text(driver, "version", tool_version);
	add_sarif_rules(json_add_list(driver, "rules"), report->findings);
	for (const struct diagnostic *each = report->findings->first; each; each = each->next)
		add_sarif_result(results, &line_index, each);
	json_write(out, log);
	line_index_release(&line_index);
}
