#include "yaml/read/split.h"

#include "base/core/lines.h"

#define SEPARATOR "---"

/* Returns the start of the next line after `from` that begins with `---`, or STR_NOT_FOUND. */
static size_t find_separator(struct str text, size_t from)
{
	/* Dashes are rarer than line feeds, and memchr is far quicker than memmem. */
	for (size_t at = from + 1; at < text.len; at++) {
		size_t dash = str_find_char(str_skip(text, at), '-');

		if (dash == STR_NOT_FOUND)
			break;
		at += dash;
		if (text.ptr[at - 1] == '\n' && str_starts_with(str_skip(text, at), STR(SEPARATOR)))
			return at;
	}
	return STR_NOT_FOUND;
}

/* A directive belongs to the document below it, so no cut may come between them. */
static bool ends_in_directive(struct str piece)
{
	for (size_t start = piece.len; start;) {
		struct str line = line_above(piece, start);

		if (skip_comments(line, 0) < line.len)
			return str_starts_with(line, STR("%YAML 1.")) ||
			       str_starts_with(line, STR("%TAG !"));
		start = (size_t)(line.ptr - piece.ptr);
	}
	return false;
}

static bool refuse_separator(struct diag *diag, struct pos pos, struct str line)
{
	size_t dashes = 0;

	while (dashes < line.len && line.ptr[dashes] == '-')
		dashes++;
	error_at(diag, pos, "a line that starts with %.*s is not a valid document separator",
		 (int)dashes, line.ptr);
	return error_hint(diag, "write " SEPARATOR " alone on its line, or indent this text");
}

/* Upstream: splitDocuments in kyaml/kio/byteio_reader.go. */
bool yaml_split(struct arena *arena, struct diag *diag, const struct source *source,
		struct piece_list *pieces)
{
	struct str text = source->text;
	size_t start = 0, from = 0, at;

	while ((at = find_separator(text, from)) != STR_NOT_FOUND) {
		struct pos pos = {source, (uint32_t)at};
		struct str line, rest;

		if (!str_cut(str_skip(text, at), '\n', &line, &rest))
			break;

		struct str after = str_skip(line, strlen(SEPARATOR)), content = str_trim(after);
		bool has_content = content.len && content.ptr[0] != '#';

		if (has_content && !is_blank(after.ptr[0]) && after.ptr[0] != '\r')
			return refuse_separator(diag, pos, line);
		if (has_content) {
			warning_at(diag, "text-after-separator", pos,
				   "kustomize refuses text on the line of a " SEPARATOR);
			diag_hint(diag, "start the document on the next line");
		}
		from = at + line.len + !has_content;
		if (ends_in_directive(str_slice(text, start, at)))
			continue;
		ARRAY_PUSH(arena, pieces, (struct piece){start, at});
		start = has_content ? at : from;
	}
	ARRAY_PUSH(arena, pieces, (struct piece){start, text.len});
	return true;
}

struct piece yaml_piece_around(struct pos pos)
{
	struct str text = pos.source->text, line, rest;
	size_t end = find_separator(text, pos.offset), start = pos.offset;

	if (end == STR_NOT_FOUND || !str_cut(str_skip(text, end), '\n', &line, &rest))
		end = text.len;
	while (start && text.ptr[start - 1] != '\n')
		start--;

	/* In a run of `---` lines only every other one splits, and line 1 of a file never does. */
	size_t in_a_row = 0, above = start;

	while (above) {
		line = line_above(text, above);
		above = (size_t)(line.ptr - text.ptr);
		if (above && str_starts_with(line, STR(SEPARATOR)))
			in_a_row++;
		else if (in_a_row)
			break;
		else
			start = above;
	}
	if (in_a_row && in_a_row % 2 == 0)
		start = (size_t)(line_above(text, start).ptr - text.ptr);
	return (struct piece){start, end};
}
