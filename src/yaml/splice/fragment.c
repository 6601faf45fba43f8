#include "yaml/splice/fragment.h"

#include "yaml/splice/text_lines.h"
#include "yaml/write/print.h"
#include "yaml/write/scalar_writer.h"

enum { USUAL_INDENT = 2 };

#define NOT_SEEN SIZE_MAX

static size_t column_of(struct str text, const struct span_entry *entry)
{
	return line_before(text, entry->start).len;
}

static void learn_from_block(struct conventions *seen, struct str text, const struct span *span)
{
	ARRAY_EACH(entry, &span->entries) {
		const struct span *value = entry->value;

		if (!entry->key && seen->dash_width == NOT_SEEN && value->kind != SPAN_EMPTY &&
		    !ends_line(text, entry->indicator_end))
			seen->dash_width = value->start - entry->start;
		if (!span_is_block_collection(value))
			continue;

		size_t *indent = value->kind == SPAN_MAP ? &seen->map_indent : &seen->list_indent;

		if (entry->key && *indent == NOT_SEEN)
			*indent = column_of(text, value->entries.items) - column_of(text, entry);
		learn_from_block(seen, text, value);
	}
}

static void learn_from_flow(struct conventions *seen, struct str text, const struct span *root)
{
	const struct span_entry *first = root->entries.items;

	seen->is_json = !first || first->key->style == STYLE_DOUBLE;
	if (!first || !seen->is_json)
		return;
	seen->is_compact = first->value->start == first->indicator_end;
	if (starts_line(text, first->start))
		seen->json_indent = line_before(text, first->start);
}

struct conventions conventions_of(struct str text, const struct span *root)
{
	struct conventions seen = {NOT_SEEN, NOT_SEEN, NOT_SEEN};

	if (root->style == STYLE_FLOW)
		learn_from_flow(&seen, text, root);
	else
		learn_from_block(&seen, text, root);
	if (seen.list_indent == NOT_SEEN)
		seen.list_indent = 0;
	if (seen.map_indent == NOT_SEEN)
		seen.map_indent = seen.list_indent ? seen.list_indent : USUAL_INDENT;
	if (seen.dash_width == NOT_SEEN)
		seen.dash_width = USUAL_INDENT;
	return seen;
}

static void print_in_style(struct buf *out, const struct scanned *scanned, enum node_style style)
{
	struct scalar_writer writer = {.out = out};

	scalar_write(&writer, scanned, &(struct scalar_layout){style});
	buf_release(&writer.scratch);
}

void fragment_print_scalar(struct buf *out, const struct node *scalar, enum node_style style)
{
	struct scanned scanned = text_scan(node_text(scalar));
	enum node_style fitting = style_of_string(&scanned, DIALECT_V2);

	if (!node_is_string(scalar))
		buf_add(out, node_text(scalar));
	else if (scanned.traits & (TEXT_BREAK | TEXT_UNPRINTABLE | TEXT_UNREADABLE | TEXT_TAB))
		print_in_style(out, &scanned, STYLE_DOUBLE);
	else
		print_in_style(out, &scanned,
			       style == STYLE_SINGLE || style == STYLE_DOUBLE ? style : fitting);
}

static bool has_flow_indicator(struct str text)
{
	for (size_t i = 0; i < text.len; i++)
		if (str_has_char(STR(",[]{}?:"), text.ptr[i]))
			return true;
	return false;
}

static void print_flow_scalar(struct buf *out, const struct conventions *conventions,
			      const struct node *scalar, enum node_style style)
{
	struct str text = node_text(scalar);

	if (conventions->is_json || (style != STYLE_SINGLE && has_flow_indicator(text)))
		style = STYLE_DOUBLE;

	/* YAML has escapes for these that JSON lacks. Go's JSON would also escape every `<`. */
	if (conventions->is_json && node_is_string(scalar) &&
	    (text_scan(text).traits & (TEXT_OTHER_BREAK | TEXT_UNPRINTABLE)))
		json_print_string(out, text);
	else
		fragment_print_scalar(out, scalar, style);
}

static struct fragment entry_of(const struct node *collection, size_t index)
{
	if (node_is_list(collection))
		return (struct fragment){NULL, collection->items[index]};
	return (struct fragment){&collection->fields[index].key, collection->fields[index].value};
}

static void start_json_line(struct buf *out, const struct conventions *conventions,
			    struct str indent, size_t depth)
{
	buf_add_char(out, '\n');
	buf_add(out, indent);
	while (depth--)
		buf_add(out, conventions->json_indent);
}

static void print_flow(struct buf *out, const struct conventions *conventions,
		       struct fragment fragment, struct str indent, size_t depth)
{
	const struct node *value = fragment.value;
	struct str blank = conventions->is_compact ? STR("") : STR(" ");
	bool spreads = indent.len && conventions->json_indent.len && value->len;

	if (fragment.key) {
		print_flow_scalar(out, conventions, fragment.key, STYLE_PLAIN);
		buf_add_char(out, ':');
		buf_add(out, blank);
	}
	if (node_is_scalar(value)) {
		print_flow_scalar(out, conventions, value, fragment.style);
		return;
	}
	buf_add_char(out, node_is_map(value) ? '{' : '[');
	for (size_t i = 0; i < value->len; i++) {
		buf_add(out, i ? STR(",") : STR(""));
		if (spreads)
			start_json_line(out, conventions, indent, depth + 1);
		else if (i)
			buf_add(out, blank);
		print_flow(out, conventions, entry_of(value, i), indent, depth + 1);
	}
	if (spreads)
		start_json_line(out, conventions, indent, depth);
	buf_add_char(out, node_is_map(value) ? '}' : ']');
}

void fragment_print_flow(struct buf *out, const struct conventions *conventions,
			 struct fragment fragment, struct str indent)
{
	print_flow(out, conventions, fragment, indent, 0);
}

/* Other texts would need `|+` or an indentation indicator, and are put in quotes instead. */
static bool suits_literal(const struct node *scalar)
{
	struct scanned scanned = text_scan(node_text(scalar));

	return node_is_string(scalar) && style_of_string(&scanned, DIALECT_V2) == STYLE_LITERAL &&
	       !(scanned.traits & (TEXT_OTHER_BREAK | TEXT_UNREADABLE)) &&
	       text_chomping(scanned.text) != CHOMP_KEEP && !is_blank(scanned.text.ptr[0]) &&
	       scanned.text.ptr[0] != '\n';
}

static void print_literal(struct buf *out, struct str text, size_t indent)
{
	struct str line;

	buf_add(out, text_chomping(text) == CHOMP_STRIP ? STR("|-\n") : STR("|\n"));
	while (text.len) {
		str_cut(text, '\n', &line, &text);
		buf_add_repeated(out, ' ', line.len ? indent : 0);
		buf_add(out, line);
		buf_add_char(out, '\n');
	}
}

static struct scalar_end print_entries(struct buf *out, const struct conventions *conventions,
				       const struct node *value, size_t column)
{
	struct scalar_end end = {0};

	for (size_t i = 0; i < value->len; i++)
		end = fragment_print_block(out, conventions, entry_of(value, i), column);
	return end;
}

struct scalar_end fragment_print_nested(struct buf *out, const struct conventions *conventions,
					const struct node *value, size_t column)
{
	return print_entries(
		out, conventions, value,
		column + (node_is_map(value) ? conventions->map_indent : conventions->list_indent));
}

/* Prints a value that starts on the line of its key or dash, and ends the line. */
static struct scalar_end print_beside(struct buf *out, const struct conventions *conventions,
				      struct fragment fragment, size_t column)
{
	if (suits_literal(fragment.value)) {
		size_t indent =
			column + (fragment.key ? conventions->map_indent : conventions->dash_width);

		print_literal(out, node_text(fragment.value), indent);
		return (struct scalar_end){indent, column};
	}
	if (node_is_scalar(fragment.value))
		fragment_print_scalar(out, fragment.value, fragment.style);
	else
		fragment_print_flow(out, conventions, (struct fragment){NULL, fragment.value},
				    STR(""));
	buf_add_char(out, '\n');
	return (struct scalar_end){0};
}

struct scalar_end fragment_print_block(struct buf *out, const struct conventions *conventions,
				       struct fragment fragment, size_t column)
{
	const struct node *value = fragment.value;
	bool nests = !node_is_scalar(value) && value->len && fragment.style != STYLE_FLOW;
	size_t start = out->len;

	if (!fragment.key && nests) {
		struct scalar_end end =
			print_entries(out, conventions, value, column + conventions->dash_width);

		out->ptr[start + column] = '-';
		return end;
	}
	buf_add_repeated(out, ' ', column);
	if (fragment.key) {
		fragment_print_scalar(out, fragment.key, STYLE_PLAIN);
		buf_add(out, nests ? STR(":\n") : STR(": "));
	} else {
		buf_add_char(out, '-');
		buf_add_repeated(out, ' ', conventions->dash_width - 1);
	}
	return nests ? fragment_print_nested(out, conventions, value, column)
		     : print_beside(out, conventions, fragment, column);
}
