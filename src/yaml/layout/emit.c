/* Upstream: encode.go and emitterc.go in go-yaml v3. */
#include "yaml/layout/emit.h"

#include "yaml/read/tags.h"
#include "yaml/tree/scalar.h"
#include "yaml/write/scalar_writer.h"

enum { INDENT = 2, NO_INDENT = -1 };

struct emitter {
	struct scalar_writer writer;
	int indent; /* of the innermost collection */
	unsigned flow_depth;
	bool spaced; /* what comes next needs no space before it */
	bool only_indentation; /* the line holds nothing but spaces and block indicators */
	/*
	 * Comments wait here until they can be written. One that is still here when its node ends
	 * is written with a later node, or is lost.
	 */
	struct comments waiting;
	struct str key_line; /* the line comment of the key whose value comes next */
	struct str key_foot; /* the foot comment of the field before */
	int foot_indent; /* of the foot comment just written, which an empty line sets off */
};

struct emit_node {
	const struct node *node;
	const struct node_syntax *syntax;
};

static const struct node_syntax no_syntax;

static struct emit_node with_syntax(const struct node *node, const struct node_syntax *syntax)
{
	bool replaced = syntax && syntax->kind != NODE_SCALAR &&
			(node->kind != syntax->kind || node->source != syntax->pos.source ||
			 node->offset != syntax->pos.offset);

	return (struct emit_node){node, syntax && !replaced ? syntax : &no_syntax};
}

static struct emit_node member_of(struct emit_node parent, const struct node *node, size_t index)
{
	const struct node_syntax *syntax = parent.syntax;

	return with_syntax(node,
			   index < syntax->members.count ? syntax->members.items[index] : NULL);
}

static void end_line(struct emitter *emitter)
{
	writer_end_line(&emitter->writer);
	emitter->only_indentation = true;
}

static size_t column(const struct emitter *emitter)
{
	return emitter->writer.out->len - emitter->writer.line_start;
}

/* Goes to the current indent, on a new line unless this one is still short of it. */
static void align(struct emitter *emitter)
{
	size_t indent = emitter->indent == NO_INDENT ? 0 : (size_t)emitter->indent;

	if (!emitter->only_indentation || column(emitter) + !emitter->spaced > indent)
		end_line(emitter);
	if (emitter->foot_indent == (int)indent)
		end_line(emitter);
	writer_indent(&emitter->writer, indent - column(emitter));
	emitter->spaced = true;
	emitter->foot_indent = NO_INDENT;
}

static void separate(struct emitter *emitter)
{
	if (!emitter->spaced)
		buf_add_char(emitter->writer.out, ' ');
	emitter->spaced = true;
}

static void write_text(struct emitter *emitter, struct str text)
{
	buf_add(emitter->writer.out, text);
	emitter->spaced = emitter->only_indentation = false;
}

static void write_word(struct emitter *emitter, struct str word)
{
	separate(emitter);
	write_text(emitter, word);
}

/* Writes `-`, `?` or `:`, after which a block collection may start on the same line. */
static void write_block_indicator(struct emitter *emitter, char indicator)
{
	align(emitter);
	buf_add_char(emitter->writer.out, indicator);
	emitter->spaced = false;
}

/* Writes the comment at the current column, and clears it. */
static void write_comment(struct emitter *emitter, struct str *comment)
{
	struct str line;

	for (bool first = true; comment->len; first = false) {
		str_cut(*comment, '\n', &line, comment);
		if (line.len && !first)
			align(emitter);
		buf_add(emitter->writer.out, line);
		end_line(emitter);
		emitter->spaced = true;
	}
}

static void write_foot(struct emitter *emitter, struct str *comment)
{
	if (!comment->len)
		return;
	align(emitter);
	write_comment(emitter, comment);
	emitter->foot_indent = emitter->indent == NO_INDENT ? 0 : emitter->indent;
}

static void write_line_comment(struct emitter *emitter, struct str *comment)
{
	if (comment->len)
		separate(emitter);
	write_comment(emitter, comment);
}

static void write_comments_before(struct emitter *emitter)
{
	write_foot(emitter, &emitter->key_foot);
	if (emitter->waiting.head.len)
		align(emitter);
	write_comment(emitter, &emitter->waiting.head);
}

static void write_comments_after(struct emitter *emitter)
{
	write_line_comment(emitter, &emitter->waiting.line);
	write_foot(emitter, &emitter->waiting.foot);
}

static void queue(struct str *waiting, struct str comment)
{
	if (comment.len)
		*waiting = comment;
}

static bool is_leaf(struct emit_node member)
{
	return member.node->kind == NODE_SCALAR || member.syntax->alias.len;
}

static void queue_closing_comments(struct emitter *emitter, struct emit_node member)
{
	queue(&emitter->waiting.line, member.syntax->comments.line);
	queue(&emitter->waiting.foot, member.syntax->comments.foot);
}

static void queue_opening_comments(struct emitter *emitter, struct emit_node member)
{
	queue(&emitter->waiting.head, member.syntax->comments.head);
	if (is_leaf(member))
		queue_closing_comments(emitter, member);
}

/* The tag of a scalar is left out where its text or its quotes imply it. */
static struct str tag_to_write(struct emit_node member)
{
	const struct node *node = member.node;

	if (member.syntax->tag.len || node->kind != NODE_SCALAR || node->tag == TAG_NONE)
		return member.syntax->tag;
	if (!node->tagged && node->tag != TAG_MERGE &&
	    (node->tag == TAG_STR || node->tag == scalar_resolve(node_text(node))))
		return STR("");
	return tag_core_spelling(node->tag);
}

static bool is_simple_key(struct emit_node key)
{
	size_t length = key.syntax->anchor.len + key.syntax->alias.len + tag_to_write(key).len;

	if (key.node->kind != NODE_SCALAR)
		return !key.node->len && length <= LONGEST_SIMPLE_KEY;

	struct scanned scanned = text_scan(node_text(key.node));

	return text_is_simple_key(&scanned) && length + scanned.text.len <= LONGEST_SIMPLE_KEY;
}

static void write_scalar(struct emitter *emitter, const struct node *node, unsigned context)
{
	struct scanned scanned = text_scan(node_text(node));
	struct scalar_layout layout = {
		.style = style_of_node(node, &scanned,
				       context | (emitter->flow_depth ? CONTEXT_FLOW : 0)),
		.indent =
			(size_t)(emitter->indent == NO_INDENT ? INDENT : emitter->indent + INDENT),
	};
	bool block = layout.style == STYLE_LITERAL || layout.style == STYLE_FOLDED;

	if (layout.style == STYLE_PLAIN && !node->len) {
		emitter->only_indentation = false;
		return;
	}
	if (block) {
		layout.header_comment = emitter->waiting.line;
		emitter->waiting.line = STR("");
	}
	separate(emitter);
	scalar_write(&emitter->writer, &scanned, &layout);
	emitter->spaced = block;
	emitter->only_indentation = writer_at_line_start(&emitter->writer);
}

/* Writes all of a scalar or an alias, but only the anchor and tag of a collection. */
static void write_start(struct emitter *emitter, struct emit_node member, unsigned context)
{
	const struct node_syntax *syntax = member.syntax;
	struct str tag = tag_to_write(member);

	if (syntax->alias.len || syntax->anchor.len) {
		write_word(emitter, syntax->alias.len ? STR("*") : STR("&"));
		write_text(emitter, str_or(syntax->alias, syntax->anchor));
	}
	if (tag.len)
		write_word(emitter, tag);
	if (member.node->kind == NODE_SCALAR)
		write_scalar(emitter, member.node, context);
}

static void write_members(struct emitter *emitter, struct emit_node collection, bool in_map);

static bool comments_follow(const struct emitter *emitter)
{
	return emitter->waiting.line.len || emitter->waiting.foot.len || emitter->key_foot.len;
}

/* Returns whether the comma after the value has been written, to make way for a comment. */
static bool write_value(struct emitter *emitter, struct emit_node value, bool in_map)
{
	bool comma = emitter->flow_depth && comments_follow(emitter);

	write_start(emitter, value, CONTEXT_BLOCK);
	if (comma)
		write_text(emitter, STR(","));
	write_comments_after(emitter);
	write_members(emitter, value, in_map);
	return comma;
}

/* Moves to where the next member starts, and writes the comments above it. */
static void start_member(struct emitter *emitter, bool needs_comma)
{
	if (needs_comma)
		write_text(emitter, STR(","));
	write_comments_before(emitter);
	if (emitter->flow_depth && !column(emitter))
		align(emitter);
}

static void write_key(struct emitter *emitter, struct emit_node key)
{
	bool simple = is_simple_key(key);

	if (!emitter->flow_depth) {
		align(emitter);
		queue(&emitter->key_line, emitter->waiting.line);
		emitter->waiting.line = STR("");
	}
	if (!simple && emitter->flow_depth)
		write_word(emitter, STR("?"));
	else if (!simple)
		write_block_indicator(emitter, '?');
	write_start(emitter, key, simple ? CONTEXT_SIMPLE_KEY : CONTEXT_BLOCK);
	write_members(emitter, key, true);
	if (simple)
		write_text(emitter, STR(":"));
	else if (emitter->flow_depth)
		write_word(emitter, STR(":"));
	else
		write_block_indicator(emitter, ':');
}

/* The comment after a key moves behind a scalar value, and stays before a block collection. */
static void move_key_comment(struct emitter *emitter, struct emit_node value)
{
	if (value.node->kind == NODE_SCALAR && !emitter->waiting.line.len) {
		emitter->waiting.line = emitter->key_line;
		emitter->key_line = STR("");
	} else if (!is_leaf(value) && value.node->style != STYLE_FLOW) {
		write_line_comment(emitter, &emitter->key_line);
	}
}

static void write_fields(struct emitter *emitter, struct emit_node map)
{
	bool needs_comma = false;

	for (size_t i = 0; i < map.node->len; i++) {
		struct emit_node key = member_of(map, &map.node->fields[i].key, 2 * i);
		struct emit_node value = member_of(map, map.node->fields[i].value, 2 * i + 1);

		queue(&emitter->waiting.head, key.syntax->comments.head);
		queue(&emitter->waiting.line, key.syntax->comments.line);
		start_member(emitter, needs_comma);
		write_key(emitter, key);
		queue_opening_comments(emitter, value);
		if (!emitter->flow_depth)
			move_key_comment(emitter, value);
		needs_comma = !write_value(emitter, value, true) && emitter->flow_depth;
		queue(&emitter->key_foot, key.syntax->comments.foot);
	}
	queue_closing_comments(emitter, map);
	if (needs_comma &&
	    (emitter->waiting.head.len || emitter->waiting.foot.len || emitter->key_foot.len))
		write_text(emitter, STR(","));
	write_comments_before(emitter);
}

static void write_items(struct emitter *emitter, struct emit_node list)
{
	bool needs_comma = false;

	for (size_t i = 0; i < list.node->len; i++) {
		struct emit_node item = member_of(list, list.node->items[i], i);

		queue_opening_comments(emitter, item);
		start_member(emitter, needs_comma);
		if (!emitter->flow_depth)
			write_block_indicator(emitter, '-');
		needs_comma = !write_value(emitter, item, false) && emitter->flow_depth;
	}
	queue_closing_comments(emitter, list);
}

static void write_members(struct emitter *emitter, struct emit_node collection, bool in_map)
{
	if (is_leaf(collection))
		return;

	const struct node *node = collection.node;
	bool map = node->kind == NODE_MAP;
	bool flow = emitter->flow_depth || node->style == STYLE_FLOW || !node->len;
	int outer = emitter->indent;

	if (flow) {
		write_word(emitter, map ? STR("{") : STR("["));
		emitter->spaced = true;
		emitter->flow_depth++;
	}
	if (outer == NO_INDENT)
		emitter->indent = flow ? INDENT : 0;
	else if (flow || map || !in_map || (column(emitter) && emitter->only_indentation))
		emitter->indent += INDENT;
	(map ? write_fields : write_items)(emitter, collection);
	emitter->indent = outer;
	if (!flow)
		return;
	emitter->flow_depth--;
	if (!map && !column(emitter))
		align(emitter);
	write_text(emitter, map ? STR("}") : STR("]"));
	write_comments_after(emitter);
}

void yaml_emit_document(struct buf *out, const struct syntax_document *document)
{
	struct emitter emitter = {.writer = {out, out->len},
				  .indent = NO_INDENT,
				  .spaced = true,
				  .only_indentation = true,
				  .waiting.head = document->comments.head,
				  .foot_indent = NO_INDENT};
	struct emit_node root = with_syntax(document->root, document->syntax);

	if (emitter.waiting.head.len) {
		write_comments_before(&emitter);
		end_line(&emitter);
	}
	queue_opening_comments(&emitter, root);
	write_comments_before(&emitter);
	write_value(&emitter, root, false);
	queue(&emitter.waiting.foot, document->comments.foot);
	emitter.foot_indent = 0; /* an empty line comes before the document's own foot comment */
	write_foot(&emitter, &emitter.waiting.foot);
	emitter.foot_indent = NO_INDENT;
	align(&emitter);
	buf_release(&emitter.writer.scratch);
}

void yaml_emit(struct buf *out, const struct node *root)
{
	yaml_emit_document(out, &(struct syntax_document){.root = (struct node *)root});
}
