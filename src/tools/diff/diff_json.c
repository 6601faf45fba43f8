/* The report of `kustc diff` as JSON. */
#include "tools/diff/diff_report.h"
#include "yaml/write/print.h"

/* An empty value is written as null. */
static void add_optional(struct buf *out, const char *name, struct str value)
{
	if (value.len)
		json_print_member(out, name, value);
	else
		buf_printf(out, "\"%s\":null,", name);
}

const char *diff_status_name(enum diff_status status)
{
	static const char *const names[] = {
		[RESOURCE_ADDED] = "added",
		[RESOURCE_REMOVED] = "removed",
		[RESOURCE_CHANGED] = "changed",
	};

	return names[status];
}

static void add_resource(struct buf *out, const struct resource_diff *diff)
{
	buf_add_char(out, '{');
	json_print_member(out, "status", str_from(diff_status_name(diff->change)));
	json_print_member(out, "apiVersion", diff->api_version);
	json_print_member(out, "kind", diff->kind);
	add_optional(out, "namespace", diff->namespace);
	json_print_member(out, "name", diff->name);
	add_optional(out, "previousName",
		     str_eq(diff->name, diff->earlier_name) ? STR("") : diff->earlier_name);
	json_print_member(out, "diff", diff->lines.hunks);
	buf_printf(out, "\"linesAdded\":%zu,\"linesRemoved\":%zu}", diff->lines.added,
		   diff->lines.removed);
}

static void add_root(struct buf *out, struct str name, const struct root_diff *diff)
{
	buf_add_char(out, '{');
	json_print_member(out, "root", name);
	json_print_member(out, "status", str_from(root_change_name(diff->change)));
	add_optional(out, "error", diff->error);
	add_optional(out, "previousError", diff->earlier_error);
	buf_printf(out, "\"reordered\":%s,\"resources\":[",
		   diff->resources.reordered ? "true" : "false");
	ARRAY_EACH(resource, &diff->resources) {
		if (resource != diff->resources.items)
			buf_add_char(out, ',');
		add_resource(out, resource);
	}
	buf_add(out, STR("]}"));
}

static void add_summary(struct buf *out, const struct deployment_gaps *gaps)
{
	struct arena arena = {0};
	struct json summary = json_new(&arena);

	deployment_gaps_json(summary, gaps);
	buf_add(out, STR(",\"summary\":"));
	json_print(out, &(struct diag){.arena = &arena}, summary.node);
	arena_release(&arena);
}

void diff_report_json(struct buf *out, const struct diff_report *report)
{
	buf_add_char(out, '{');
	json_print_member(out, "revision", report->revision);
	buf_add(out, STR("\"roots\":["));
	ARRAY_EACH(root, &report->roots) {
		if (root != report->roots.items)
			buf_add_char(out, ',');
		add_root(out, root->name, root->result);
	}
	buf_add_char(out, ']');
	if (report->gaps)
		add_summary(out, report->gaps);
	buf_add(out, STR("}\n"));
}
