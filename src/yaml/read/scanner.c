/*
 * Each function returns false to decline the document. One that reads a node in block context
 * leaves the cursor on the first token of a later line. A collection takes the lines that start in
 * its own column, so a line that is indented wrongly is left over when the root ends.
 */
#include "yaml/read/scanner.h"

#include "yaml/read/node_builder.h"
#include "yaml/read/scan_scalars.h"
#include "yaml/read/schema_comments.h"

/* YAML allows a key without `?` at most 1024 characters. This counts bytes, and so errs low. */
enum { LONGEST_KEY = 1000 };

struct scanner {
	struct scan_cursor cursor;
	const struct source *source;
	struct scalar_space space;
	struct node_builder builder;
};

static inline struct pos pos_at(const struct scanner *scanner, const char *at)
{
	return (struct pos){scanner->source, (uint32_t)(at - scanner->source->text.ptr)};
}

static inline struct node *new_node(struct scanner *scanner)
{
	return arena_alloc(scanner->builder.arena, sizeof(struct node));
}

static inline void make_plain(struct scanner *scanner, struct node *node, struct str text,
			      const char *start, bool in_flow)
{
	*node = node_builder_scalar(&scanner->builder, text, STYLE_PLAIN, pos_at(scanner, start));
	if (in_flow || scanner->cursor.passed_non_ascii) {
		node_builder_check_plain(&scanner->builder, node,
					 !scanner->cursor.passed_non_ascii);
		scanner->cursor.passed_non_ascii = false;
	}
}

static bool is_quote(char c)
{
	return c == '"' || c == '\'';
}

/* Stops at the next token of the line, as scan_plain_line does. */
static bool read_quoted(struct scanner *scanner, struct node *node)
{
	const char *start = scanner->cursor.at;
	struct str text;

	if (!scan_quoted(&scanner->cursor, &scanner->space, &text))
		return false;
	*node = node_builder_scalar(&scanner->builder, text,
				    *start == '"' ? STYLE_DOUBLE : STYLE_SINGLE,
				    pos_at(scanner, start));
	scan_skip_spaces(&scanner->cursor);
	return true;
}

/* Reads a quoted scalar, or a plain one that has a single line. */
static inline bool read_scalar(struct scanner *scanner, struct node *node, bool in_flow)
{
	const char *start = scanner->cursor.at;

	if (!scan_starts_plain(&scanner->cursor, in_flow))
		return is_quote(scan_peek(&scanner->cursor)) && read_quoted(scanner, node);
	make_plain(scanner, node, scan_plain_line(&scanner->cursor, in_flow), start, in_flow);
	return true;
}

/* Passes the colon after `key`, which has just been read. Only JSON's `"a":1` needs no space. */
static inline bool pass_colon(struct scanner *scanner, const struct node *key, bool in_flow)
{
	struct scan_cursor *cursor = &scanner->cursor;
	const char *start = scanner->source->text.ptr + key->offset;

	if (scan_peek(cursor) != ':' || start < cursor->line || cursor->at - start > LONGEST_KEY ||
	    key_looks_like_merge(key))
		return false;
	cursor->at++;
	return scan_is_separator(cursor, cursor->at) || (in_flow && key->style != STYLE_PLAIN);
}

/* Moves to the next token, on this line or a later one, and returns its first byte or 0. */
static char next_flow_token(struct scan_cursor *cursor)
{
	scan_skip_spaces(cursor);

	char c = scan_peek(cursor);

	if (c != '\n' && c != '#')
		return c;
	return (char)(scan_finish_line(cursor) && scan_next_line(cursor) ? scan_peek(cursor) : 0);
}

static bool read_flow_collection(struct scanner *scanner, struct node *node);

static struct node *read_flow_value(struct scanner *scanner)
{
	struct node *node = new_node(scanner);
	char c = next_flow_token(&scanner->cursor);

	if (c == '[' || c == '{')
		return read_flow_collection(scanner, node) ? node : NULL;
	return c && read_scalar(scanner, node, true) ? node : NULL;
}

static bool read_flow_member(struct scanner *scanner, enum node_kind kind)
{
	struct field field;

	if (kind == NODE_MAP &&
	    !(read_scalar(scanner, &field.key, true) && pass_colon(scanner, &field.key, true)))
		return false;
	field.value = read_flow_value(scanner);
	if (!field.value)
		return false;
	if (kind == NODE_MAP)
		node_builder_add_field(&scanner->builder, &field);
	else
		node_builder_add_item(&scanner->builder, field.value);
	return true;
}

static bool read_flow_collection(struct scanner *scanner, struct node *node)
{
	struct scan_cursor *cursor = &scanner->cursor;
	enum node_kind kind = *cursor->at == '{' ? NODE_MAP : NODE_LIST;
	char closing = kind == NODE_MAP ? '}' : ']';
	struct open_collection collection;

	if (!node_builder_open(&scanner->builder, &collection, node, kind, true,
			       pos_at(scanner, cursor->at++)))
		return false;
	for (char c; (c = next_flow_token(cursor)) != closing;) {
		if (!c || !read_flow_member(scanner, kind))
			return false;
		c = next_flow_token(cursor);
		if (c == closing)
			break;
		if (c != ',')
			return false;
		cursor->at++;
	}
	cursor->at++;
	return node_builder_close(&scanner->builder, &collection);
}

static inline bool end_line(struct scan_cursor *cursor)
{
	return scan_finish_line(cursor) && scan_next_line(cursor);
}

static bool read_block_scalar(struct scanner *scanner, struct node *node, ptrdiff_t parent_column)
{
	const char *start = scanner->cursor.at;
	struct str text;

	if (!scan_block_scalar(&scanner->cursor, &scanner->space, parent_column, &text))
		return false;
	*node = node_builder_scalar(&scanner->builder, text,
				    *start == '|' ? STYLE_LITERAL : STYLE_FOLDED,
				    pos_at(scanner, start));
	return scan_next_line(&scanner->cursor);
}

/* Ends the plain scalar whose first line, `text`, has just been read. Most have no other. */
static inline bool finish_plain(struct scanner *scanner, struct node *node, struct str text,
				ptrdiff_t parent_column)
{
	struct scan_cursor *cursor = &scanner->cursor;
	const char *start = text.ptr, *first_line_end = cursor->at;

	if (!end_line(cursor))
		return false;
	if (cursor->column > parent_column) {
		cursor->at = first_line_end;
		scan_plain_rest(cursor, &scanner->space, parent_column, &text);
		if (!end_line(cursor))
			return false;
	}
	make_plain(scanner, node, text, start, false);
	return true;
}

/* Reads a value that starts with an indicator, and is not a block map or list. */
static bool read_indicated(struct scanner *scanner, struct node *node, ptrdiff_t parent_column)
{
	char c = scan_peek(&scanner->cursor);

	if (c == '|' || c == '>')
		return read_block_scalar(scanner, node, parent_column);
	if (c == '[' || c == '{')
		return read_flow_collection(scanner, node) && end_line(&scanner->cursor);
	return is_quote(c) && read_quoted(scanner, node) && end_line(&scanner->cursor);
}

static bool read_block_node(struct scanner *scanner, struct node *node, ptrdiff_t parent_column);

static inline bool at_dash(const struct scan_cursor *cursor)
{
	return scan_peek(cursor) == '-' && scan_is_separator(cursor, cursor->at + 1);
}

/*
 * Reads what follows the colon or dash that the cursor has just passed, in a collection at
 * `column`. Only after a dash can a block collection start on the same line, and only after a colon
 * can a list stand in the collection's own column.
 */
static inline struct node *read_block_value(struct scanner *scanner, ptrdiff_t column,
					    enum node_kind parent)
{
	struct scan_cursor *cursor = &scanner->cursor;
	struct node *node = new_node(scanner);
	const char *after_indicator = cursor->at;
	bool read = true;

	scan_skip_spaces(cursor);
	if (scan_peek(cursor) == '\n' || scan_peek(cursor) == '#') {
		if (!end_line(cursor))
			return NULL;
		if (cursor->column > column ||
		    (parent == NODE_MAP && cursor->column == column && at_dash(cursor)))
			read = read_block_node(scanner, node, column);
		else
			*node = node_scalar((struct str){after_indicator, 0}, TAG_NULL,
					    pos_at(scanner, after_indicator));
	} else if (parent == NODE_LIST) {
		read = read_block_node(scanner, node, column);
	} else if (scan_starts_plain(cursor, false)) {
		read = finish_plain(scanner, node, scan_plain_line(cursor, false), column);
	} else {
		read = read_indicated(scanner, node, column);
	}
	return read ? node : NULL;
}

static bool read_block_list(struct scanner *scanner, struct node *node, ptrdiff_t column)
{
	struct scan_cursor *cursor = &scanner->cursor;
	struct open_collection list;

	if (!node_builder_open(&scanner->builder, &list, node, NODE_LIST, false,
			       pos_at(scanner, cursor->at)))
		return false;
	do {
		cursor->at++;

		struct node *item = read_block_value(scanner, column, NODE_LIST);

		if (!item)
			return false;
		node_builder_add_item(&scanner->builder, item);
	} while (cursor->column == column && at_dash(cursor));
	return node_builder_close(&scanner->builder, &list);
}

/* `*node` starts as the first key, and the cursor is on the colon after it. */
static bool read_block_map(struct scanner *scanner, struct node *node, ptrdiff_t column)
{
	struct field field = {*node};
	struct open_collection map;

	if (!node_builder_open(&scanner->builder, &map, node, NODE_MAP, false, node_pos(node)))
		return false;
	while (pass_colon(scanner, &field.key, false)) {
		field.value = read_block_value(scanner, column, NODE_MAP);
		if (!field.value)
			return false;
		node_builder_add_field(&scanner->builder, &field);
		if (scanner->cursor.column != column)
			return node_builder_close(&scanner->builder, &map);
		if (!read_scalar(scanner, &field.key, false))
			return false;
	}
	return false;
}

/* Reads any node that starts a line or follows a dash. */
static bool read_block_node(struct scanner *scanner, struct node *node, ptrdiff_t parent_column)
{
	struct scan_cursor *cursor = &scanner->cursor;
	ptrdiff_t column = cursor->at - cursor->line;

	if (scan_starts_plain(cursor, false)) {
		struct str text = scan_plain_line(cursor, false);

		if (scan_peek(cursor) != ':')
			return finish_plain(scanner, node, text, parent_column);
		make_plain(scanner, node, text, text.ptr, false);
		return read_block_map(scanner, node, column);
	}
	if (at_dash(cursor))
		return read_block_list(scanner, node, column);
	if (!is_quote(scan_peek(cursor)))
		return read_indicated(scanner, node, parent_column);
	if (!read_quoted(scanner, node))
		return false;
	return scan_peek(cursor) == ':' ? read_block_map(scanner, node, column) : end_line(cursor);
}

/* Moves to the first token, past one `---` line. A document that has only that is declined. */
static bool find_first_token(struct scan_cursor *cursor)
{
	if (scan_next_line(cursor))
		return true;
	if (!scan_at_marker(cursor, cursor->at) || *cursor->at != '-')
		return false;
	cursor->at += strlen("---");
	return scan_is_separator(cursor, cursor->at) && end_line(cursor) &&
	       cursor->column != NO_COLUMN;
}

static bool read_root(struct scanner *scanner, struct node **root)
{
	if (!find_first_token(&scanner->cursor))
		return false;
	if (scanner->cursor.column == NO_COLUMN)
		return true;
	*root = new_node(scanner);
	return read_block_node(scanner, *root, NO_COLUMN) && (*root)->kind != NODE_SCALAR &&
	       scanner->cursor.column == NO_COLUMN;
}

bool document_scan(const struct read_request *request, struct document *document)
{
	struct str text = str_slice(request->source->text, request->start, request->end);

	*document = (struct document){.end = request->end};
	if (!text.len)
		return true;

	struct diag warnings = diag_tentative(request->diag);
	struct scanner scanner = {
		.cursor = {text.ptr, text.ptr + text.len},
		.source = request->source,
		.space = {request->arena},
		.builder = {request->arena, &warnings, request->dialect},
	};
	bool taken = read_root(&scanner, &document->root);

	if (taken && document->root) {
		node_builder_finish(&scanner.builder, document->root, text);
		diag_take(request->diag, &warnings);
		if (request->source->schema_comments)
			schema_comments_mark(request, document, text);
	}
	buf_release(&scanner.space.buffer);
	node_builder_release(&scanner.builder);
	return taken;
}
