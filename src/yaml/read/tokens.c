/* The rules for which token takes a comment follow scannerc.go in go-yaml v3. */
#include "yaml/read/tokens.h"

#include "base/core/buf.h"
#include "base/core/limits.h"
#include "base/core/lines.h"
#include "yaml/read/events.h"
#include "yaml/read/tags.h"

/* A run of comment lines that go to the same node. */
struct group {
	size_t start, column;
};

struct scanner {
	struct arena *arena;
	struct str text;
	struct char_cursor cursor;
	struct tokens *tokens;
	ARRAY_OF(size_t) indents; /* of the open block collections */
	unsigned flow_depth;
	struct token last, before_last; /* only tokens that take up bytes of the text count */
	bool gap_read; /* the comments after `last` are collected */
	ARRAY_OF(struct group) groups; /* the whole-line comments after `last` */
	size_t block_end; /* where the latest block ended since `last` */
};

static void add_comment(struct scanner *scanner, struct comments text, size_t due)
{
	ARRAY_PUSH(scanner->arena, &scanner->tokens->comments, (struct token_comment){text, due});
}

/* Takes a comment that follows `at` on its line. Returns the offset after it, or `at`. */
static size_t read_line_comment(struct scanner *scanner, size_t at, size_t due)
{
	struct str text = scanner->text;
	size_t start = skip_blanks(text, at);

	if (start == text.len || text.ptr[start] != '#')
		return at;

	size_t end = text_line_end(text, start);

	add_comment(scanner, (struct comments){.line = str_slice(text, start, end)}, due);
	return end;
}

static size_t read_trailing_comment(struct scanner *scanner)
{
	const struct token *last = &scanner->last;
	size_t header_end = last->start + 1;

	switch (last->type) {
	case YAML_STREAM_START_TOKEN:
	case YAML_DOCUMENT_START_TOKEN:
	case YAML_BLOCK_ENTRY_TOKEN:
		return last->end;
	case YAML_VALUE_TOKEN:
		return read_line_comment(scanner, last->end,
					 scanner->flow_depth ? last->start
							     : scanner->before_last.start);
	case YAML_FLOW_ENTRY_TOKEN:
		return read_line_comment(scanner, last->end, scanner->before_last.start);
	default:
		if (last->style != STYLE_LITERAL && last->style != STYLE_FOLDED)
			return read_line_comment(scanner, last->end, last->start);
		while (header_end < last->end &&
		       str_has_char(STR("+-123456789"), scanner->text.ptr[header_end]))
			header_end++;
		read_line_comment(scanner, header_end, last->start);
		return last->end;
	}
}

/* Whether a comment on the line below the last token can be that token's foot. */
static bool can_take_foot(const struct scanner *scanner)
{
	const struct token *last = &scanner->last;
	struct str before = str_slice(scanner->text, 0, last->end);
	bool plain =
		last->type == YAML_SCALAR_TOKEN && last->style == STYLE_PLAIN &&
		skip_blanks(scanner->text, last->end) == text_line_end(scanner->text, last->end);

	/* go-yaml takes a token that ends on the first line for the start of the text. */
	return last->type != YAML_VALUE_TOKEN && (plain || str_has_char(before, '\n'));
}

static size_t line_feeds_before(struct str text, size_t at)
{
	size_t count = 0;

	for (; at && (is_blank(text.ptr[at - 1]) || is_line_break(text.ptr[at - 1])); at--)
		count += text.ptr[at - 1] == '\n';
	return count;
}

/* The state for dividing the whole-line comments between two tokens into groups. */
struct gap {
	struct buf text; /* of the open group */
	struct group group;
	size_t indent; /* of the block that the token before is in */
	size_t foot_due;
	bool unbroken; /* no empty line has been passed since that token */
	bool attached; /* the first group is on the line below it */
	bool after_empty_line;
};

static void close_group(struct scanner *scanner, struct gap *gap, bool foot, size_t at)
{
	if (!gap->text.len)
		return;

	struct str text = buf_finish(&gap->text, scanner->arena);

	ARRAY_PUSH(scanner->arena, &scanner->groups, gap->group);
	if (foot)
		add_comment(scanner, (struct comments){.foot = text}, gap->foot_due);
	else
		add_comment(scanner, (struct comments){.head = text}, gap->group.start);
	gap->foot_due = at;
	gap->attached = false;
}

/* Handles an empty line, the end of the text, or the bracket that closes a flow collection. */
static void pass_boundary(struct scanner *scanner, struct gap *gap, size_t at, bool bracket)
{
	bool outdented = gap->group.column < gap->indent;

	if (bracket || (gap->unbroken && (gap->attached || outdented))) {
		if (outdented)
			gap->foot_due = gap->group.start;
		close_group(scanner, gap, true, at);
	} else if (gap->text.len && !gap->after_empty_line && at < scanner->text.len) {
		buf_add_char(&gap->text, '\n');
	}
	gap->unbroken = false;
	gap->after_empty_line = true;
}

/* Reads one line of a gap. Returns false at the next token or the end of the text. */
static bool pass_line(struct scanner *scanner, struct gap *gap, size_t line_start, size_t at)
{
	struct str text = scanner->text;
	size_t column = at - line_start;
	char first = (char)(at < text.len ? text.ptr[at] : '\n');
	bool bracket = scanner->flow_depth && (first == ']' || first == '}');

	if (bracket || is_line_break(first)) {
		pass_boundary(scanner, gap, at, bracket);
		return !bracket && at < text.len;
	}
	if (column < gap->indent && column != gap->group.column)
		close_group(scanner, gap, true, at);
	if (first != '#')
		return false;
	if (gap->text.len)
		buf_add_char(&gap->text, '\n');
	else
		gap->group = (struct group){at, column};

	size_t end = text_line_end(text, at);

	buf_add(&gap->text, str_slice(text, at, end));
	gap->after_empty_line = false;
	/* go-yaml steps over one byte of the line break, and takes the other for an empty line. */
	if (str_starts_with(str_skip(text, end), STR("\r\n")))
		pass_boundary(scanner, gap, end + 1, false);
	return true;
}

static size_t next_line(struct str text, size_t at)
{
	at = text_line_end(text, at);
	return at + (str_starts_with(str_skip(text, at), STR("\r\n")) ? 2 : at < text.len);
}

/* Collects the comments after the last token, before any block that they are in has ended. */
static void read_gap(struct scanner *scanner)
{
	struct str text = scanner->text;
	const struct token *owner = scanner->last.type == YAML_FLOW_ENTRY_TOKEN
					    ? &scanner->before_last
					    : &scanner->last;
	size_t at = read_trailing_comment(scanner);

	scanner->gap_read = true;
	scanner->groups.count = 0;
	scanner->block_end = scanner->last.start;
	while (at < text.len && (is_blank(text.ptr[at]) || is_line_break(text.ptr[at])))
		at++;
	if (at == text.len || text.ptr[at] != '#')
		return;

	size_t feeds = line_feeds_before(text, at);
	size_t line_start = text_line_start(text, at);
	struct gap gap = {
		.indent = scanner->indents.count
				  ? scanner->indents.items[scanner->indents.count - 1]
				  : 0,
		.foot_due = owner->start,
		.unbroken = feeds <= 1,
		.attached = feeds == 1 && can_take_foot(scanner),
	};

	while (pass_line(scanner, &gap, line_start, at)) {
		line_start = next_line(text, at);
		at = skip_blanks(text, line_start);
	}
	close_group(scanner, &gap, false, at);
}

/* Returns where a block ends: at the first comment aligned with it, which it then receives. */
static size_t end_block(struct scanner *scanner, size_t at)
{
	struct str text = scanner->text;
	size_t indent = scanner->indents.items[--scanner->indents.count];
	size_t next = skip_comments(text, at);
	struct str rest = str_skip(text, next);
	bool ends_document =
		!rest.len || str_starts_with(rest, STR("---")) || str_starts_with(rest, STR("..."));

	if (ends_document && indent <= next - text_line_start(text, next))
		scanner->block_end = next - 1;
	ARRAY_EACH(group, &scanner->groups) {
		if (group->column == indent) {
			scanner->block_end = group->start;
			break;
		}
	}
	return scanner->block_end;
}

static struct str tag_as_written(struct arena *arena, const yaml_token_t *token)
{
	struct str handle = str_from((const char *)token->data.tag.handle);
	struct str suffix = str_from((const char *)token->data.tag.suffix);

	if (handle.len || str_starts_with(suffix, STR("!")))
		return str_concat(arena, handle, suffix);
	if (str_strip_prefix(&suffix, STR(CORE_TAG_PREFIX)))
		return str_concat(arena, STR("!!"), suffix);
	return str_format(arena, "!<%.*s>", STR_ARG(suffix));
}

static void copy_content(struct arena *arena, const yaml_token_t *from, struct token *token)
{
	if (from->type == YAML_SCALAR_TOKEN) {
		token->text = str_copy(arena, (struct str){(const char *)from->data.scalar.value,
							   from->data.scalar.length});
		token->style = style_from_libyaml(from->data.scalar.style);
	} else if (from->type == YAML_ANCHOR_TOKEN) {
		token->text = str_copy(arena, str_from((const char *)from->data.anchor.value));
	} else if (from->type == YAML_ALIAS_TOKEN) {
		token->text = str_copy(arena, str_from((const char *)from->data.alias.value));
	} else if (from->type == YAML_TAG_TOKEN) {
		token->text = tag_as_written(arena, from);
	}
}

static void track_nesting(struct scanner *scanner, const yaml_token_t *from, struct token *token)
{
	switch (token->type) {
	case YAML_BLOCK_MAPPING_START_TOKEN:
	case YAML_BLOCK_SEQUENCE_START_TOKEN:
		ARRAY_PUSH(scanner->arena, &scanner->indents, from->start_mark.column);
		break;
	case YAML_BLOCK_END_TOKEN:
		token->start = token->end = end_block(scanner, token->start);
		break;
	case YAML_FLOW_MAPPING_START_TOKEN:
	case YAML_FLOW_SEQUENCE_START_TOKEN:
		scanner->flow_depth++;
		break;
	case YAML_FLOW_MAPPING_END_TOKEN:
	case YAML_FLOW_SEQUENCE_END_TOKEN:
		scanner->flow_depth -= scanner->flow_depth > 0;
		break;
	default:
		break;
	}
}

static void add_token(struct scanner *scanner, const yaml_token_t *from)
{
	struct token token = {.type = from->type};

	token.start = char_cursor_offset(&scanner->cursor, from->start_mark.index);
	token.end = char_cursor_offset(&scanner->cursor, from->end_mark.index);
	if (!scanner->gap_read)
		read_gap(scanner);
	copy_content(scanner->arena, from, &token);
	track_nesting(scanner, from, &token);
	if (token.end > token.start) {
		scanner->before_last = scanner->last;
		scanner->last = token;
		scanner->gap_read = false;
	}
	ARRAY_PUSH(scanner->arena, &scanner->tokens->list, token);
}

bool tokens_scan(struct arena *arena, struct str text, struct str parsed, struct tokens *tokens)
{
	struct scanner scanner = {.arena = arena,
				  .text = text,
				  .cursor = {text},
				  .tokens = tokens,
				  .last.type = YAML_STREAM_START_TOKEN};
	struct events events;
	yaml_token_t token;
	bool opened = false;
	bool closed = false;

	*tokens = (struct tokens){0};
	events_open(&events, parsed);
	while (!closed && scanner.flow_depth <= LIMIT_FLOW_NESTING &&
	       scanner.indents.count <= LIMIT_NESTING && yaml_parser_scan(&events.parser, &token)) {
		yaml_token_type_t type = token.type;

		if (type != YAML_STREAM_START_TOKEN && type != YAML_VERSION_DIRECTIVE_TOKEN &&
		    type != YAML_TAG_DIRECTIVE_TOKEN) {
			add_token(&scanner, &token);
			closed = type == YAML_STREAM_END_TOKEN || type == YAML_DOCUMENT_END_TOKEN ||
				 (type == YAML_DOCUMENT_START_TOKEN && opened);
			opened = true;
		}
		yaml_token_delete(&token);
	}
	events_close(&events);
	return closed;
}
