#include "yaml/syntax_error.h"

#include "util/utf8.h"
#include "yaml/encoding.h"

bool syntax_error(struct diag *diag, const struct syntax_problem *problem)
{
	return error_at(diag, problem->pos, "%s", problem->problem);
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
	error_at(diag, pos, "alias *%s has no anchor &%s above it in this document", name, name);
	return error_hint(diag, "quote this value if the * is part of it");
}

bool hint_at_template(struct diag *diag, struct pos pos)
{
	if (!pos.source || !pos.offset ||
	    !str_starts_with(str_skip(pos.source->text, pos.offset - 1), STR("{{")))
		return false;
	return error_hint(diag, "this looks like a template that was not rendered");
}
