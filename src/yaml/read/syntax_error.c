#include "yaml/read/syntax_error.h"

#include "base/core/limits.h"
#include "base/core/lines.h"
#include "base/core/memory.h"
#include "base/core/utf8.h"
#include "yaml/read/encoding.h"
#include "yaml/read/syntax_hints.h"

#define QUOTE_IT "quote this value"

enum blame {
	BLAME_PROBLEM,
	BLAME_CONTEXT, /* where the unfinished thing began */
	BLAME_BOTH,
};

/* Rewords libyaml's messages, which speak of its grammar. The first row that matches is used. */
static const struct wording {
	const char *problem, *context; /* parts of what the parser said */
	const char *message, *hint;
	enum blame blame;
} wordings[] = {
	{"unexpected end of stream", "quoted", "this quote is never closed", NULL, BLAME_CONTEXT},
	{"unexpected document indicator", "quoted", "this quote is never closed", NULL,
	 BLAME_CONTEXT},
	{"unknown escape", "", "unknown escape in double quotes", "write \\\\ for a backslash"},
	{"expected hexdecimal", "", "this escape needs hexadecimal digits",
	 "write \\\\ for a backslash"},
	{"invalid Unicode", "", "this escape is no Unicode character",
	 "write a character above U+FFFF as itself, or as \\U and eight digits"},
	{"could not find expected ':'", "", "expected a key and ':' on this line",
	 "put a space after the ':', or indent the line if it continues a value", BLAME_CONTEXT},
	{"mapping values are not allowed", "", "unexpected ':' inside a value",
	 "quote the value; if this is a key, check its indentation and the ': ' on the line above"},
	{"sequence entries are not allowed", "", "a list cannot start here",
	 "put each item on a line of its own, or " QUOTE_IT},
	{"expected key", "", "expected a key of the enclosing map",
	 "check the indentation, and that no text follows a closing quote or bracket", BLAME_BOTH},
	{"expected '-'", "", "expected an item of the enclosing list",
	 "check the indentation, and that no text follows a closing quote or bracket", BLAME_BOTH},
	{"',' or ']'", "flow", "expected ',' or ']'", NULL, BLAME_BOTH},
	{"',' or '}'", "flow", "expected ',' or '}'", NULL, BLAME_BOTH},
	{"expected node content", "", "expected a value here",
	 "check the brackets and commas, or " QUOTE_IT},
	{"cannot start any token", "", "an unquoted value cannot start with this character",
	 QUOTE_IT},
	{"", "an alias", "an unquoted value cannot start with *, which marks an alias", QUOTE_IT,
	 BLAME_CONTEXT},
	{"", "an anchor", "invalid anchor: only letters, digits, - and _ may follow &",
	 QUOTE_IT " if the & is part of it", BLAME_CONTEXT},
	{"tag handle", "node", "an unquoted value cannot start with !, which marks a tag",
	 QUOTE_IT},
	{"", "a tag", "an unquoted value cannot start with !, which marks a tag", QUOTE_IT,
	 BLAME_CONTEXT},
	{"comment or line break", "block scalar",
	 "the text after | or > must start on the next line",
	 QUOTE_IT " if the sign is part of it"},
	{"", "after the document", "this text belongs to no document",
	 "check its indentation, or put a --- line above it", BLAME_BOTH},
};

static const struct wording *find_wording(const struct syntax_problem *problem)
{
	struct str said = str_from(problem->problem), context = str_from(problem->context);

	for (const struct wording *row = wordings; row < wordings + COUNT_OF(wordings); row++)
		if ((!*row->problem || str_contains(said, str_from(row->problem))) &&
		    (!*row->context || str_contains(context, str_from(row->context))))
			return row;
	return NULL;
}

/* Moves a position at the very end back to the last line with text, so that it can be shown. */
static struct pos within_text(struct pos pos)
{
	struct str text = pos.source->text;

	if (pos.offset == text.len)
		while (pos.offset && is_line_break(text.ptr[pos.offset - 1]))
			pos.offset--;
	return pos;
}

bool syntax_error(struct diag *diag, const struct syntax_problem *problem)
{
	const struct wording *wording = find_wording(problem);
	struct pos pos = within_text(problem->pos);

	if (report_likely_cause(diag, problem))
		return false;
	if (!wording)
		return error_at(diag, pos, "%s", problem->problem);
	error_at(diag, wording->blame == BLAME_CONTEXT ? problem->context_pos : pos, "%s",
		 wording->message);
	if (wording->hint)
		diag_hint(diag, "%s", wording->hint);
	if (wording->blame == BLAME_BOTH)
		diag_related(diag, problem->context_pos, "the %s starts here",
			     strstr(problem->context, "document")  ? "last document"
			     : strstr(problem->context, "mapping") ? "map"
								   : "list");
	return false;
}

static bool is_printable(uint32_t code)
{
	if (code < 0xA0)
		return (code >= ' ' && code <= '~') || code == '\t' || code == '\n' ||
		       code == '\r' || code == 0x85;
	return code != 0xFFFE && code != 0xFFFF;
}

bool character_error(struct diag *diag, const struct source *source, size_t start)
{
	struct pos pos = {source, (uint32_t)start};
	uint32_t code = 0;

	while (pos.offset < source->text.len) {
		size_t width = utf8_decode(str_skip(source->text, pos.offset), &code);

		if (!width || !code)
			return encoding_error(diag, pos);
		if (!is_printable(code))
			break;
		pos.offset += (uint32_t)width;
	}
	error_at(diag, pos, "YAML does not allow the control character U+%04X", code);
	return error_hint(diag, "remove it, or write \\u%04X inside double quotes", code);
}

bool unknown_alias_error(struct diag *diag, struct pos pos, const char *name)
{
	error_at(diag, pos, "the alias `*%s` has no anchor above it in its document", name);
	return error_hint(diag, QUOTE_IT " if the * is part of it");
}

bool nesting_error(struct diag *diag, struct pos pos)
{
	return error_at(diag, pos, "nesting is deeper than the limit of %d levels", LIMIT_NESTING);
}
