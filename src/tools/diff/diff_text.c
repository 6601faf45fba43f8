/* The report of `kustc diff` as text, and as Markdown with the same lines in code blocks. */
#include "base/core/escape.h"
#include "base/text/markdown.h"
#include "tools/diff/diff_report.h"

#define BOLD "\x1b[1m"
#define RED "\x1b[31m"
#define GREEN "\x1b[32m"
#define CYAN "\x1b[36m"
#define RESET "\x1b[0m"

enum { SHORT_ID = 12, MAX_ROOTS_EXPANDED = 5 };

const char *root_change_name(enum root_change change)
{
	static const char *const names[] = {
		[ROOT_ADDED] = "added",	  [ROOT_REMOVED] = "removed",	[ROOT_CHANGED] = "changed",
		[ROOT_BROKEN] = "broken", [ROOT_REPAIRED] = "repaired",
	};

	return names[change];
}

struct page {
	struct buf *out;
	bool colour;
};

static void set_colour(struct page page, const char *colour)
{
	if (page.colour)
		buf_add(page.out, str_from(colour));
}

static void end_coloured_line(struct page page)
{
	set_colour(page, RESET);
	buf_add_char(page.out, '\n');
}

static void add_resource_name(struct page page, const char *mark, const struct resource_diff *diff,
			      struct str name, bool exists)
{
	set_colour(page, BOLD);
	buf_add(page.out, str_from(mark));
	buf_add_escaped(page.out, exists ? diff->kind : STR("/dev/null"));
	if (exists) {
		buf_add_char(page.out, ' ');
		buf_add_escaped(page.out, diff->namespace);
		buf_add(page.out, diff->namespace.len ? STR("/") : STR(""));
		buf_add_escaped(page.out, name);
	}
	end_coloured_line(page);
}

static void add_hunk_line(struct page page, struct str line)
{
	char mark = line.ptr[0];
	struct str cell;

	if (mark != ' ')
		set_colour(page, mark == '+' ? GREEN : mark == '-' ? RED : CYAN);
	for (bool has_tab = true; has_tab;) {
		has_tab = str_cut(line, '\t', &cell, &line);
		buf_add_escaped(page.out, cell);
		buf_add(page.out, has_tab ? STR("\t") : STR(""));
	}
	if (mark != ' ')
		set_colour(page, RESET);
	buf_add_char(page.out, '\n');
}

void diff_add_hunks(struct buf *out, struct str hunks, bool colour)
{
	struct str line;

	while (str_cut(hunks, '\n', &line, &hunks))
		add_hunk_line((struct page){out, colour}, line);
}

static void add_resources(struct page page, const struct resource_diffs *resources)
{
	ARRAY_EACH(diff, resources) {
		add_resource_name(page, "--- ", diff, diff->earlier_name,
				  diff->change != RESOURCE_ADDED);
		add_resource_name(page, "+++ ", diff, diff->name, diff->change != RESOURCE_REMOVED);
		diff_add_hunks(page.out, diff->lines.hunks, page.colour);
	}
}

/* Appends a summary such as "changed, +2 -1". */
static void add_summary(struct buf *out, const struct root_diff *diff)
{
	size_t added = 0, removed = 0;

	ARRAY_EACH(resource, &diff->resources) {
		added += resource->lines.added;
		removed += resource->lines.removed;
	}
	buf_add(out, str_from(root_change_name(diff->change)));
	if (diff->resources.count)
		buf_printf(out, ", +%zu -%zu", added, removed);
	if (diff->resources.reordered)
		buf_add(out, STR(", in another order"));
}

static void add_earlier_failure(struct buf *out, const struct diff_report *report)
{
	buf_printf(out, "It did not build at %.*s:\n", SHORT_ID, report->revision.ptr);
}

void diff_report_text(struct buf *out, const struct diff_report *report, bool colour)
{
	struct page page = {out, colour};

	ARRAY_EACH(root, &report->roots) {
		const struct root_diff *diff = root->result;
		struct str rest = diff->earlier_error, line;

		buf_add(out, root == report->roots.items ? STR("") : STR("\n"));
		set_colour(page, BOLD);
		buf_add(out, STR("=== "));
		buf_add_escaped(out, root->name);
		buf_add(out, STR(" ("));
		add_summary(out, diff);
		buf_add_char(out, ')');
		end_coloured_line(page);
		if (rest.len)
			add_earlier_failure(out, report);
		while (str_cut(rest, '\n', &line, &rest))
			buf_printf(out, "    %.*s\n", STR_ARG(line));
		add_resources(page, &diff->resources);
	}
}

static void add_as_html(struct buf *out, struct str text)
{
	struct buf escaped = {0};

	buf_add_escaped(&escaped, text);
	for (size_t i = 0; i < escaped.len; i++) {
		if (str_has_char(STR("<>&`"), escaped.ptr[i]))
			buf_printf(out, "&#%d;", escaped.ptr[i]);
		else
			buf_add_char(out, escaped.ptr[i]);
	}
	buf_release(&escaped);
}

/* The root's name stands on a line of HTML, so it needs HTML escapes but no Markdown ones. */
static void add_markdown_root(struct buf *out, const struct diff_report *report,
			      const struct root_outcome *root)
{
	const struct root_diff *diff = root->result;
	bool expanded = report->roots.count <= MAX_ROOTS_EXPANDED || diff->change == ROOT_BROKEN;
	struct buf lines = {0};

	buf_printf(out, "\n<details%s><summary><code>", expanded ? " open" : "");
	add_as_html(out, root->name);
	buf_add(out, STR("</code>: "));
	add_summary(out, diff);
	buf_add(out, STR("</summary>\n\n"));
	if (diff->error.len)
		markdown_add_code_block(out, "text", diff->error);
	if (diff->earlier_error.len) {
		add_earlier_failure(out, report);
		buf_add_char(out, '\n');
		markdown_add_code_block(out, "text", diff->earlier_error);
	}
	add_resources((struct page){&lines}, &diff->resources);
	if (lines.len)
		markdown_add_code_block(out, "diff", buf_str(&lines));
	buf_add(out, STR("</details>\n"));
	buf_release(&lines);
}

static void add_markdown_gaps(struct buf *out, const struct deployment_gaps *gaps)
{
	struct buf lines = {0};

	deployment_gaps_text(&lines, gaps, false);
	if (lines.len) {
		buf_add_char(out, '\n');
		markdown_add_code_block(out, "text", buf_str(&lines));
	}
	buf_release(&lines);
}

void diff_report_markdown(struct buf *out, const struct diff_report *report)
{
	size_t count = report->roots.count;

	if (count)
		buf_printf(out, "### %zu %s from", count,
			   count == 1 ? "root differs" : "roots differ");
	else
		buf_add(out, STR("### No root differs from"));
	buf_printf(out, " `%.*s`", SHORT_ID, report->revision.ptr);
	if (report->roots.failed)
		buf_printf(out, " (%zu broken)", report->roots.failed);
	buf_add_char(out, '\n');
	ARRAY_EACH(root, &report->roots)
		add_markdown_root(out, report, root);
	if (report->gaps)
		add_markdown_gaps(out, report->gaps);
}
