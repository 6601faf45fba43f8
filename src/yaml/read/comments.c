#include "yaml/read/comments.h"

#include "base/core/lines.h"
#include "yaml/read/read.h"

/* Bounds the work per node on a very long line. */
enum { LONGEST_LOOK = 4096 };

static size_t skip_comment_sign(struct str text, size_t at)
{
	while (at < text.len && text.ptr[at] == '#')
		at++;
	return skip_blanks(text, at);
}

/* The text of the comment at `hash`, if it opens with a brace. */
static struct str schema_at(struct str text, size_t hash)
{
	hash = skip_comment_sign(text, hash);
	if (hash == text.len || text.ptr[hash] != '{')
		return STR("");
	return str_slice(text, hash, text_line_end(text, hash));
}

static bool has_schema_comment(struct str text)
{
	for (size_t at = 0;;) {
		size_t found = str_find_char(str_skip(text, at), '#');

		if (found == STR_NOT_FOUND)
			return false;
		at += found;

		bool opens = !at || is_blank(text.ptr[at - 1]) || is_line_break(text.ptr[at - 1]);

		at = skip_comment_sign(text, at);
		if (opens && at < text.len && text.ptr[at] == '{')
			return true;
	}
}

/* The text near a node, and in `*offset` the node's place in it. */
static struct str surroundings(const struct node *node, size_t *offset)
{
	struct str text = node->source->text;
	size_t start = node->offset > LONGEST_LOOK ? node->offset - LONGEST_LOOK : 0;
	size_t end =
		text.len - node->offset > LONGEST_LOOK ? node->offset + LONGEST_LOOK : text.len;

	*offset = node->offset - start;
	return str_slice(text, start, end);
}

static size_t skip_quoted(struct str text, size_t at)
{
	char quote = text.ptr[at++];

	for (; at < text.len && text.ptr[at] != quote; at++)
		at += quote == '"' && text.ptr[at] == '\\';
	return at < text.len ? at + 1 : text.len;
}

static size_t skip_brackets(struct str text, size_t at)
{
	unsigned depth = 0;

	do {
		char c = text.ptr[at];

		depth += (c == '[' || c == '{') - (c == ']' || c == '}');
		at = c == '"' || c == '\'' ? skip_quoted(text, at) : at + 1;
	} while (depth && at < text.len);
	return at;
}

/* The comment that ends the line of a value, or of a key whose value starts on a later line. */
static struct str line_comment(const struct node *node, bool is_key)
{
	size_t at;
	struct str text = surroundings(node, &at);

	if (!str_has_char(str_skip(text, at), '#') ||
	    (node->kind != NODE_SCALAR && node->style != STYLE_FLOW))
		return STR("");
	if (text.ptr[at] == '[' || text.ptr[at] == '{')
		at = skip_brackets(text, at);
	while (at < text.len && (text.ptr[at] == '"' || text.ptr[at] == '\''))
		at = skip_quoted(text, at);
	for (; at < text.len && !is_line_break(text.ptr[at]); at++) {
		if (text.ptr[at] == '#' && at && is_blank(text.ptr[at - 1]))
			return schema_at(text, at);
		if (is_key && text.ptr[at] == ':' && skip_blanks(text, at + 1) > at + 1) {
			at = skip_blanks(text, at + 1);
			return at < text.len && text.ptr[at] == '#' ? schema_at(text, at) : STR("");
		}
	}
	return STR("");
}

/* A comment of one line above a key or list item. Longer ones are no JSON, for their `#`. */
static struct str head_comment(const struct node *node, bool is_key)
{
	size_t at;
	struct str text = surroundings(node, &at);
	size_t start = at;

	while (start && (is_blank(text.ptr[start - 1]) || (!is_key && text.ptr[start - 1] == '-')))
		start--;
	if (!start || !is_line_break(text.ptr[start - 1]))
		return STR("");

	struct str above = line_above(text, start);
	size_t first = skip_blanks(above, 0);

	/* A deeper line may be the end of a block scalar. */
	if (first == above.len || above.ptr[first] != '#' || first > at - start)
		return STR("");
	if (above.ptr > text.ptr) {
		struct str higher = line_above(text, (size_t)(above.ptr - text.ptr));

		if (str_starts_with(str_trim_start(higher), STR("#")))
			return STR("");
	}
	return schema_at(above, first);
}

static struct str schema_comment(const struct node *node, bool is_key)
{
	struct str comment = line_comment(node, is_key);

	return comment.len ? comment : head_comment(node, is_key);
}

static void mark(struct node *node)
{
	node->schema_comment = schema_comment(node, false).len > 0;
	FIELD_EACH(field, node) {
		field->key.schema_comment = schema_comment(&field->key, true).len > 0;
		mark(field->value);
		/* The line above a block collection's first entry is that entry's. */
		if (field->value->style != STYLE_FLOW && field->value->kind != NODE_SCALAR)
			field->value->schema_comment = false;
	}
	ITEM_EACH(item, node)
		mark(*item);
}

void comments_mark_schemas(struct node *root, size_t start, size_t end)
{
	if (!has_schema_comment(str_slice(root->source->text, start, end)))
		return;
	mark(root);
	root->schema_comment = false;
}

struct str node_schema_comment(const struct node *node)
{
	if (!node || !node->schema_comment || !node->source)
		return STR("");

	struct str comment = schema_comment(node, true);

	return comment.len ? comment : schema_comment(node, false);
}

struct str node_line_comment(const struct node *node)
{
	struct str quote = node->style == STYLE_DOUBLE	 ? STR("\"")
			   : node->style == STYLE_SINGLE ? STR("'")
							 : STR("");
	struct str comment;

	if (!node_is_scalar(node) || node->converted || !node->source ||
	    node->offset > node->source->text.len)
		return STR("");

	struct str rest = str_skip(node->source->text, node->offset);

	if (!str_strip_prefix(&rest, quote) || !str_strip_prefix(&rest, node_text(node)) ||
	    !str_strip_prefix(&rest, quote))
		return STR("");
	while (str_strip_prefix(&rest, STR(" ")) || str_strip_prefix(&rest, STR("\t")))
		continue;
	if (!str_starts_with(rest, STR("#")))
		return STR("");
	str_cut(rest, '\n', &comment, &rest);
	return comment;
}

/* Only a scalar that keeps its final empty lines can end in one. */
void comments_mark_final(struct node *scalar, struct str piece, size_t start, size_t document_end)
{
	struct str text = node_text(scalar);

	if (!str_ends_with(text, STR("\n\n")) && !str_is(text, "\n"))
		return;

	size_t end = skip_comments(piece, start);

	if (end < document_end)
		return;
	if (str_starts_with(str_skip(piece, end), STR("...")))
		end = skip_comments(piece, end + strlen("..."));
	scalar->comment_follows = str_has_char(str_slice(piece, start, end), '#');
}
