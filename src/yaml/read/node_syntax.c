/* The rules for which node takes a comment follow parserc.go and decode.go in go-yaml v3. */
#include "yaml/read/node_syntax.h"

#include "base/core/limits.h"
#include "base/core/map.h"
#include "base/core/utf8.h"
#include "yaml/read/tags.h"
#include "yaml/read/tokens.h"
#include "yaml/tree/scalar.h"

struct parser {
	struct arena *arena;
	struct pos pos;
	struct tokens tokens;
	size_t next_token, next_comment;
	struct comments waiting; /* for the next node that takes comments */
	size_t head_room, line_room, foot_room;
	struct map anchors;
	bool has_aliases;
	unsigned depth;
};

struct parsed_node {
	struct node *node;
	struct node_syntax *syntax;
};

/* The kind of collection that a node is in, which decides what may start the node. */
enum context { IN_FLOW, IN_BLOCK_LIST, IN_BLOCK_MAP };

/* `room` counts the free bytes after `lines`, so that a long run of comments is not quadratic. */
static void append_lines(struct arena *arena, struct str *lines, size_t *room, struct str more)
{
	if (!more.len)
		return;
	if (!lines->len) {
		*lines = more;
		*room = 0;
		return;
	}
	if (*room <= more.len) {
		*room = lines->len + more.len + 1;
		lines->ptr = memcpy(arena_alloc(arena, lines->len + *room), lines->ptr, lines->len);
	}

	char *end = (char *)lines->ptr + lines->len;

	*end = '\n';
	memcpy(end + 1, more.ptr, more.len);
	lines->len += more.len + 1;
	*room -= more.len + 1;
}

/* Returns the next token, after adding the comments that are due by then to `waiting`. */
static const struct token *peek(struct parser *parser)
{
	const struct token *token = &parser->tokens.list.items[parser->next_token];

	for (; parser->next_comment < parser->tokens.comments.count; parser->next_comment++) {
		const struct token_comment *comment =
			&parser->tokens.comments.items[parser->next_comment];

		if (comment->due > token->start ||
		    (comment->text.head.len && token->type == YAML_BLOCK_END_TOKEN))
			break;
		append_lines(parser->arena, &parser->waiting.head, &parser->head_room,
			     comment->text.head);
		append_lines(parser->arena, &parser->waiting.line, &parser->line_room,
			     comment->text.line);
		append_lines(parser->arena, &parser->waiting.foot, &parser->foot_room,
			     comment->text.foot);
	}
	return token;
}

static bool at(struct parser *parser, yaml_token_type_t type)
{
	return peek(parser)->type == type;
}

/* Consumes the next token if it is of `type`, unless it is the one that ends the document. */
static bool take(struct parser *parser, yaml_token_type_t type)
{
	if (!at(parser, type) || parser->next_token + 1 == parser->tokens.list.count)
		return false;
	parser->next_token++;
	return true;
}

static struct comments take_comments(struct parser *parser)
{
	struct comments taken = parser->waiting;

	parser->waiting = (struct comments){0};
	return taken;
}

/* Makes an empty null, which the caller turns into another node if it finds a value. */
static struct parsed_node new_node(struct parser *parser)
{
	struct parsed_node made = {node_new_scalar(parser->arena, STR(""), TAG_NULL, parser->pos),
				   ARENA_NEW(parser->arena, struct node_syntax)};

	made.syntax->pos = parser->pos;
	return made;
}

static void become_collection(struct parsed_node made, enum node_kind kind, enum node_style style)
{
	*made.node = (struct node){.kind = kind,
				   .style = style,
				   .source = made.node->source,
				   .offset = made.node->offset};
	made.syntax->kind = kind;
}

static void add_item(struct parser *parser, struct parsed_node list, struct parsed_node item)
{
	node_add_item(parser->arena, list.node, item.node);
	ARRAY_PUSH(parser->arena, &list.syntax->members, item.syntax);
}

static struct node_syntax *last_key(struct parsed_node map)
{
	size_t count = map.syntax->members.count;

	return count ? map.syntax->members.items[count - 2] : NULL;
}

/* The foot comment of a field is kept on its key. */
static void add_field(struct parser *parser, struct parsed_node map, struct parsed_node key,
		      struct parsed_node value)
{
	struct str *foot = &key.syntax->comments.foot;

	if (foot->len && map.node->style != STYLE_FLOW && last_key(map)) {
		last_key(map)->comments.foot = *foot;
		*foot = STR("");
	}
	if (!foot->len) {
		*foot = value.syntax->comments.foot;
		value.syntax->comments.foot = STR("");
	}
	node_add_field(parser->arena, map.node, key.node, value.node);
	ARRAY_PUSH(parser->arena, &map.syntax->members, key.syntax);
	ARRAY_PUSH(parser->arena, &map.syntax->members, value.syntax);
}

static bool close_collection(struct parser *parser, struct parsed_node made,
			     yaml_token_type_t closer)
{
	if (!take(parser, closer))
		return false;

	struct comments closing = take_comments(parser);
	bool block_map = closer == YAML_BLOCK_END_TOKEN && last_key(made);

	made.syntax->comments.line = closing.line;
	if (!block_map)
		made.syntax->comments.foot = closing.foot;
	else if (closing.foot.len)
		last_key(made)->comments.foot = closing.foot;
	return true;
}

static bool parse_node(struct parser *parser, enum context context, struct parsed_node *made);

static bool parse_field(struct parser *parser, enum context context, struct parsed_node map)
{
	struct parsed_node key;
	struct parsed_node value = new_node(parser);

	if (!parse_node(parser, context, &key) ||
	    (take(parser, YAML_VALUE_TOKEN) && !parse_node(parser, context, &value)))
		return false;
	add_field(parser, map, key, value);
	return true;
}

static bool parse_block_map(struct parser *parser, struct parsed_node map)
{
	become_collection(map, NODE_MAP, STYLE_PLAIN);
	while (take(parser, YAML_KEY_TOKEN))
		if (!parse_field(parser, IN_BLOCK_MAP, map))
			return false;
	return close_collection(parser, map, YAML_BLOCK_END_TOKEN);
}

/* A comment above a dash belongs to the collection that follows, not to its first member. */
static struct str take_dash_comment(struct parser *parser)
{
	struct str *head = &parser->waiting.head;
	struct str above = *head;

	if (!above.len || !(at(parser, YAML_BLOCK_MAPPING_START_TOKEN) ||
			    at(parser, YAML_BLOCK_SEQUENCE_START_TOKEN)))
		return STR("");
	*head = head->len > above.len ? str_skip(*head, above.len + 1) : STR("");
	return above;
}

static bool parse_block_items(struct parser *parser, struct parsed_node list)
{
	become_collection(list, NODE_LIST, STYLE_PLAIN);
	while (take(parser, YAML_BLOCK_ENTRY_TOKEN)) {
		struct str above = take_dash_comment(parser);
		struct parsed_node item;

		if (!parse_node(parser, IN_BLOCK_LIST, &item))
			return false;
		if (above.len)
			item.syntax->comments.head = above;
		add_item(parser, list, item);
	}
	return true;
}

static bool parse_flow_member(struct parser *parser, struct parsed_node collection)
{
	bool keyed = take(parser, YAML_KEY_TOKEN);
	struct parsed_node item;

	if (!keyed && (at(parser, YAML_FLOW_ENTRY_TOKEN) || at(parser, YAML_VALUE_TOKEN)))
		return false;
	if (node_is_map(collection.node))
		return parse_field(parser, IN_FLOW, collection);
	if (keyed) {
		item = new_node(parser);
		become_collection(item, NODE_MAP, STYLE_FLOW);
	}
	if (!(keyed ? parse_field(parser, IN_FLOW, item) : parse_node(parser, IN_FLOW, &item)))
		return false;
	add_item(parser, collection, item);
	return true;
}

static bool parse_flow(struct parser *parser, struct parsed_node made, enum node_kind kind)
{
	yaml_token_type_t closer =
		kind == NODE_MAP ? YAML_FLOW_MAPPING_END_TOKEN : YAML_FLOW_SEQUENCE_END_TOKEN;

	become_collection(made, kind, STYLE_FLOW);
	made.syntax->comments.head = take_comments(parser).head;
	while (!at(parser, closer)) {
		if (!parse_flow_member(parser, made))
			return false;
		if (!take(parser, YAML_FLOW_ENTRY_TOKEN))
			break;
	}
	return close_collection(parser, made, closer);
}

static void parse_properties(struct parser *parser, struct node_syntax *syntax)
{
	for (;;) {
		struct str text = peek(parser)->text;

		if (!syntax->anchor.len && take(parser, YAML_ANCHOR_TOKEN)) {
			syntax->anchor = text;
			map_add_key(parser->arena, &parser->anchors, text);
		} else if (!syntax->tag.len && take(parser, YAML_TAG_TOKEN)) {
			syntax->tag = text;
		} else {
			break;
		}
	}
	if (str_is(syntax->tag, "!"))
		syntax->tag = STR("");
}

static bool parse_content(struct parser *parser, enum context context, struct parsed_node made)
{
	const struct token *token = peek(parser);

	if (take(parser, YAML_SCALAR_TOKEN)) {
		enum node_tag tag =
			token->style == STYLE_PLAIN ? scalar_resolve(token->text) : TAG_STR;

		*made.node = node_scalar(token->text, tag, parser->pos);
		made.node->style = token->style;
		made.syntax->comments = take_comments(parser);
		return true;
	}
	if (take(parser, YAML_FLOW_MAPPING_START_TOKEN))
		return parse_flow(parser, made, NODE_MAP);
	if (take(parser, YAML_FLOW_SEQUENCE_START_TOKEN))
		return parse_flow(parser, made, NODE_LIST);
	if (take(parser, YAML_BLOCK_MAPPING_START_TOKEN))
		return parse_block_map(parser, made);
	if (take(parser, YAML_BLOCK_SEQUENCE_START_TOKEN))
		return parse_block_items(parser, made) && take(parser, YAML_BLOCK_END_TOKEN);
	if (context == IN_BLOCK_MAP && at(parser, YAML_BLOCK_ENTRY_TOKEN))
		return parse_block_items(parser, made);
	return true;
}

static bool parse_node(struct parser *parser, enum context context, struct parsed_node *made)
{
	const struct token *first = peek(parser);
	struct str name = first->text;

	*made = new_node(parser);
	made->syntax->offset = first->start;
	if (take(parser, YAML_ALIAS_TOKEN)) {
		become_collection(*made, NODE_LIST, STYLE_FLOW);
		made->syntax->alias = name;
		made->syntax->comments = take_comments(parser);
		parser->has_aliases = true;
		return !map_add_key(parser->arena, &parser->anchors, name);
	}
	parse_properties(parser, made->syntax);
	if (++parser->depth > LIMIT_NESTING || !parse_content(parser, context, *made))
		return false;
	parser->depth--;

	struct str tag = made->syntax->tag;

	if (tag.len && node_is_scalar(made->node)) {
		made->node->tag =
			str_strip_prefix(&tag, STR("!!")) ? tag_of_core_name(tag) : TAG_OTHER;
		made->node->tagged = true;
	}
	return true;
}

/* Of the comments that open a text, those above the last empty line are the document's. */
static struct str take_opening_comment(struct str *head)
{
	struct str whole = *head;

	for (size_t end = whole.len; end > 1; end--) {
		if (whole.ptr[end - 1] != '\n' || (end < whole.len && whole.ptr[end - 2] != '\n'))
			continue;
		*head = str_skip(whole, end);
		return str_slice(whole, 0, end - (end < whole.len ? 2 : 1));
	}
	return STR("");
}

bool syntax_document_read_repaired(struct arena *arena, struct str text, struct str parsed,
				   struct pos pos, struct syntax_document *document)
{
	struct parser parser = {.arena = arena, .pos = pos};
	struct parsed_node root;

	*document = (struct syntax_document){0};
	if (!tokens_scan(arena, text, parsed, &parser.tokens))
		return false;
	if (at(&parser, YAML_STREAM_END_TOKEN))
		return true;
	if (!take(&parser, YAML_DOCUMENT_START_TOKEN))
		document->comments.head = take_opening_comment(&parser.waiting.head);
	if (!parse_node(&parser, IN_BLOCK_LIST, &root))
		return false;
	peek(&parser);
	document->root = root.node;
	document->syntax = root.syntax;
	document->comments.foot = str_or(parser.waiting.foot, parser.waiting.head);
	document->has_aliases = parser.has_aliases;
	return parser.next_token > 0;
}

bool syntax_document_read(struct arena *arena, struct str text, struct pos pos,
			  struct syntax_document *document)
{
	str_strip_prefix(&text, STR(UTF8_BOM));
	return syntax_document_read_repaired(arena, text, text, pos, document);
}
