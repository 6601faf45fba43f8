#include "yaml/read/syntax_hints.h"

#include "base/core/lines.h"
#include "base/core/utf8.h"

#define NO_BREAK_SPACE "\xC2\xA0"

struct syntax_hint {
	const char *message, *hint;
};

static const struct syntax_hint conflict_marker = {
	.message = "found a merge conflict marker",
	.hint = "resolve the conflict and remove the markers",
};
static const struct syntax_hint markdown_fence = {
	.message = "found a Markdown code fence",
	.hint = "remove the ``` lines",
};
static const struct syntax_hint slash_comment = {
	.message = "found a comment in a style that neither JSON nor YAML has",
	.hint = "remove it; in YAML a comment starts with #",
};
static const struct syntax_hint unrendered_template = {
	.message = "found a template expression that was not rendered",
	.hint = "render the template first, or quote the value if the braces are part of it",
};
static const struct syntax_hint no_break_space = {
	.message = "found a no-break space (U+00A0), which does not count as a space",
	.hint = "replace it with an ordinary space",
};
static const struct syntax_hint byte_order_mark = {
	.message = "found a byte order mark (U+FEFF) in the middle of the file",
	.hint = "remove it; it is often left by joining files",
};
static const struct syntax_hint blank_in_key = {
	.message = "the key on this line has a blank in it, which Kubernetes refuses",
	.hint = "write KEY=VALUE, with no `export` and no blank before the `=`",
};
static const struct syntax_hint tab = {
	.message = "found a tab where YAML allows only spaces",
	.hint = "indent with spaces",
};

/* Returns true, so that a search can end with it. */
static bool report(struct diag *diag, const struct syntax_hint *kind, const struct source *source,
		   const char *at)
{
	error_at(diag, ((struct pos){source, (uint32_t)(at - source->text.ptr)}), "%s",
		 kind->message);
	diag_hint(diag, "%s", kind->hint);
	return true;
}

static struct str line_at(struct str text, size_t offset)
{
	return str_slice(text, text_line_start(text, offset), text_line_end(text, offset));
}

static bool is_conflict_marker(struct str line)
{
	return str_starts_with(line, STR("<<<<<<<")) || str_starts_with(line, STR(">>>>>>>")) ||
	       str_starts_with(line, STR("|||||||")) || str_is(line, "=======");
}

static bool is_slash_comment(struct str line)
{
	return str_starts_with(line, STR("//")) || str_starts_with(line, STR("/*"));
}

/* Looks for lines that are not YAML at all. A parser may fail only some way past them. */
static bool report_foreign_line(struct diag *diag, const struct syntax_problem *problem)
{
	const struct source *source = problem->pos.source;

	for (size_t start = problem->document_start; start <= problem->pos.offset;) {
		struct str line =
			str_slice(source->text, start, text_line_end(source->text, start));

		if (is_conflict_marker(line))
			return report(diag, &conflict_marker, source, line.ptr);
		if (str_starts_with(line, STR("```")))
			return report(diag, &markdown_fence, source, line.ptr);

		/* Outside brackets, an indented `//` may be the text of a block scalar. */
		struct str content = problem->in_flow ? str_trim_start(line) : line;

		if (is_slash_comment(content))
			return report(diag, &slash_comment, source, content.ptr);
		start += line.len + 1;
	}
	return false;
}

/* Finds a no-break space that stands for indentation, or for the space after `-` or `:`. */
static size_t find_no_break_space(struct str line)
{
	size_t at = 0;

	while (at < line.len && (is_blank(line.ptr[at]) || line.ptr[at] == '-'))
		at++;
	if (str_starts_with(str_skip(line, at), STR(NO_BREAK_SPACE)))
		return at;
	at = str_find(line, STR(":" NO_BREAK_SPACE));
	return at == STR_NOT_FOUND ? at : at + 1;
}

static bool opens_template(struct str text)
{
	return str_starts_with(text, STR("{{")) || str_starts_with(text, STR("{%"));
}

/* Finds `{{` or `{%` at the start of a line, an item or a value. Elsewhere they are harmless. */
static size_t find_template(struct str line)
{
	size_t at = skip_blanks(line, 0);

	while (str_starts_with(str_skip(line, at), STR("- ")))
		at = skip_blanks(line, at + 1);

	struct str rest = str_skip(line, at);
	size_t colon = str_find(rest, STR(": "));

	if (opens_template(rest))
		return at;
	if (colon == STR_NOT_FOUND || rest.ptr[0] == '#')
		return STR_NOT_FOUND;
	at = skip_blanks(line, at + colon + 1);
	return opens_template(str_skip(line, at)) ? at : STR_NOT_FOUND;
}

static bool report_in_line(struct diag *diag, const struct source *source, struct str line)
{
	size_t at = find_no_break_space(line);

	if (at != STR_NOT_FOUND)
		return report(diag, &no_break_space, source, line.ptr + at);
	if (str_starts_with(line, STR(UTF8_BOM)))
		return report(diag, &byte_order_mark, source, line.ptr);
	at = find_template(line);
	return at != STR_NOT_FOUND && report(diag, &unrendered_template, source, line.ptr + at);
}

static bool report_at_problem(struct diag *diag, const struct syntax_problem *problem,
			      struct str line)
{
	const struct source *source = problem->pos.source;
	struct str rest = str_skip(source->text, problem->pos.offset);
	size_t indenting_tab = str_find_char(str_slice(line, 0, skip_blanks(line, 0)), '\t');

	if (str_starts_with(rest, STR(NO_BREAK_SPACE)))
		return report(diag, &no_break_space, source, rest.ptr);
	if (str_starts_with(rest, STR("```")))
		return report(diag, &markdown_fence, source, rest.ptr);
	if (problem->in_flow)
		return false;
	if (str_starts_with(rest, STR("\t")))
		return report(diag, &tab, source, rest.ptr);
	return indenting_tab != STR_NOT_FOUND &&
	       report(diag, &tab, source, line.ptr + indenting_tab);
}

bool report_likely_cause(struct diag *diag, const struct syntax_problem *problem)
{
	const struct source *source = problem->pos.source;
	struct str text = source->text, line = line_at(text, problem->pos.offset);
	size_t start = (size_t)(line.ptr - text.ptr);

	if (report_foreign_line(diag, problem))
		return true;
	if (problem->context &&
	    report_in_line(diag, source, line_at(text, problem->context_pos.offset)))
		return true;
	if (report_at_problem(diag, problem, line) || report_in_line(diag, source, line))
		return true;
	if (start <= problem->document_start)
		return false;

	/* The line above may be to blame, unless it is the deeper text of a block scalar. */
	struct str above = line_above(text, start);

	return skip_blanks(above, 0) <= skip_blanks(line, 0) && report_in_line(diag, source, above);
}

static void warn(struct diag *diag, const char *rule, const struct syntax_hint *kind,
		 struct pos pos)
{
	warning_at(diag, rule, pos, "%s", kind->message);
	diag_hint(diag, "%s", kind->hint);
}

void warn_of_invisible_character(struct diag *diag, struct str text, struct pos pos)
{
	if (find_no_break_space(text) != STR_NOT_FOUND)
		warn(diag, "no-break-space", &no_break_space, pos);
	else if (str_starts_with(text, STR(UTF8_BOM)))
		warn(diag, "byte-order-mark", &byte_order_mark, pos);
}

void warn_of_template(struct diag *diag, struct pos pos)
{
	if (pos.offset && str_starts_with(str_skip(pos.source->text, pos.offset - 1), STR("{{")))
		warn(diag, "template", &unrendered_template,
		     (struct pos){pos.source, pos.offset - 1});
}

void warn_of_escaped_slash(struct diag *diag, const struct source *source, size_t start, size_t end)
{
	for (size_t i = start; i + 1 < end; i++) {
		if (source->text.ptr[i] == '\\' && source->text.ptr[++i] == '/') {
			warning_at(diag, "escaped-slash", ((struct pos){source, (uint32_t)i - 1}),
				   "kustomize refuses the escape \\/");
			diag_hint(diag, "write a plain /");
			return;
		}
	}
}

void warn_of_env_key(struct diag *diag, struct str key, struct pos pos)
{
	const struct syntax_hint *kind = NULL;

	if (is_conflict_marker(key))
		kind = &conflict_marker;
	else if (str_starts_with(key, STR("```")))
		kind = &markdown_fence;
	else if (opens_template(key))
		kind = &unrendered_template;
	else if (str_starts_with(key, STR(UTF8_BOM)))
		kind = &byte_order_mark;
	else if (str_contains(key, STR(NO_BREAK_SPACE)))
		kind = &no_break_space;
	else if (str_has_char(key, ' ') || str_has_char(key, '\t'))
		kind = &blank_in_key;
	if (kind)
		warn(diag, "env-key", kind, pos);
}
