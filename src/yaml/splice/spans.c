#include "yaml/splice/spans.h"

#include "base/core/map.h"
#include "yaml/read/repair.h"
#include "yaml/read/tokens.h"
#include "yaml/splice/text_lines.h"

/* The tokens are known to form a document, so no function here can fail. */
struct reader {
	struct arena *arena;
	struct str text;
	const struct token *next;
	struct map anchors;
};

static const struct token *take(struct reader *reader, yaml_token_type_t type)
{
	return reader->next->type == type ? reader->next++ : NULL;
}

static size_t header_end(struct str text, const struct token *scalar)
{
	size_t end = scalar->start + 1;

	while (end < scalar->end && str_has_char(STR("+-123456789"), text.ptr[end]))
		end++;
	return end;
}

static size_t count_spaces(struct str text, size_t start)
{
	size_t end = start;

	while (end < text.len && text.ptr[end] == ' ')
		end++;
	return end - start;
}

/* A line of the value lacks just the scalar's indentation. Returns 0 if all its lines are empty. */
static size_t block_scalar_indent(struct str text, const struct token *scalar)
{
	size_t line = next_line_start(text, scalar->start), first = 0;

	for (; first < scalar->text.len && scalar->text.ptr[first] == '\n'; first++)
		line = next_line_start(text, line);
	if (first == scalar->text.len)
		return 0;
	return count_spaces(text, line) - count_spaces(scalar->text, first);
}

/* The token includes the empty lines after the scalar, which belong to it only under `|+`. */
static void measure_block_scalar(struct str text, const struct token *token, struct span *span)
{
	span->header_end = header_end(text, token);
	span->indent = block_scalar_indent(text, token);
	span->end = text_line_end(text, span->header_end);

	bool keeps_empty_lines = str_has_char(str_slice(text, token->start, span->header_end), '+');

	for (size_t line = next_line_start(text, span->end); line < token->end;
	     line = next_line_start(text, line)) {
		size_t end = text_line_end(text, line);

		if (keeps_empty_lines || (span->indent && end - line > span->indent))
			span->end = end;
	}
}

static struct span *read_span(struct reader *reader, size_t empty_at, bool in_block_map);

static struct span_entry read_field(struct reader *reader, bool in_block_map)
{
	struct span_entry entry = {.start = reader->next->start};
	const struct token *mark = take(reader, YAML_KEY_TOKEN);

	entry.key = read_span(reader, mark ? mark->end : entry.start, in_block_map);
	mark = take(reader, YAML_VALUE_TOKEN);
	entry.indicator_end = mark ? mark->end : 0;
	entry.value = read_span(reader, mark ? mark->end : entry.key->end, in_block_map);
	entry.end = entry.value->end;
	return entry;
}

static void add_entry(struct reader *reader, struct span *span, struct span_entry entry)
{
	ARRAY_PUSH(reader->arena, &span->entries, entry);
	span->end = entry.end;
}

static void read_block_items(struct reader *reader, struct span *list)
{
	const struct token *dash;

	while ((dash = take(reader, YAML_BLOCK_ENTRY_TOKEN))) {
		struct span *value = read_span(reader, dash->end, false);

		add_entry(reader, list,
			  (struct span_entry){NULL, value, dash->start, value->end, dash->end});
	}
}

static struct span_entry read_flow_item(struct reader *reader)
{
	size_t start = reader->next->start;
	struct span *value;

	if (reader->next->type == YAML_KEY_TOKEN) {
		value = ARENA_NEW(reader->arena, struct span);
		*value = (struct span){SPAN_MAP, STYLE_FLOW, start, .is_bare_pair = true};
		add_entry(reader, value, read_field(reader, false));
	} else {
		value = read_span(reader, start, false);
	}
	return (struct span_entry){NULL, value, start, value->end};
}

static void read_flow_entries(struct reader *reader, struct span *span, yaml_token_type_t closer)
{
	const struct token *mark;

	span->style = STYLE_FLOW;
	while (!(mark = take(reader, closer))) {
		struct span_entry entry =
			span->kind == SPAN_MAP ? read_field(reader, false) : read_flow_item(reader);

		mark = take(reader, YAML_FLOW_ENTRY_TOKEN);
		entry.comma_end = mark ? mark->end : 0;
		add_entry(reader, span, entry);
	}
	span->end = mark->end;
}

/* A list under a key may have its dashes in the key's column, and then has no start token. */
static void read_content(struct reader *reader, struct span *span, bool in_block_map)
{
	const struct token *token = reader->next;

	if (take(reader, YAML_SCALAR_TOKEN)) {
		span->kind = SPAN_SCALAR;
		span->style = token->style;
		span->text = token->text;
		span->end = token->end;
		if (span_is_block_scalar(span))
			measure_block_scalar(reader->text, token, span);
	} else if (take(reader, YAML_ALIAS_TOKEN)) {
		span->kind = SPAN_ALIAS;
		span->target = map_get(&reader->anchors, token->text);
		span->text = span->target->text;
		span->end = token->end;
	} else if (take(reader, YAML_FLOW_MAPPING_START_TOKEN)) {
		span->kind = SPAN_MAP;
		read_flow_entries(reader, span, YAML_FLOW_MAPPING_END_TOKEN);
	} else if (take(reader, YAML_FLOW_SEQUENCE_START_TOKEN)) {
		span->kind = SPAN_LIST;
		read_flow_entries(reader, span, YAML_FLOW_SEQUENCE_END_TOKEN);
	} else if (take(reader, YAML_BLOCK_MAPPING_START_TOKEN)) {
		span->kind = SPAN_MAP;
		while (!take(reader, YAML_BLOCK_END_TOKEN))
			add_entry(reader, span, read_field(reader, true));
	} else if (take(reader, YAML_BLOCK_SEQUENCE_START_TOKEN)) {
		span->kind = SPAN_LIST;
		read_block_items(reader, span);
		take(reader, YAML_BLOCK_END_TOKEN);
	} else if (in_block_map && token->type == YAML_BLOCK_ENTRY_TOKEN) {
		span->kind = SPAN_LIST;
		read_block_items(reader, span);
	}
}

static struct span *read_span(struct reader *reader, size_t empty_at, bool in_block_map)
{
	struct span *span = ARENA_NEW(reader->arena, struct span);
	const struct token *first = reader->next, *token;

	span->start = first->start;
	span->end = empty_at;
	while ((token = take(reader, YAML_ANCHOR_TOKEN)) ||
	       (token = take(reader, YAML_TAG_TOKEN))) {
		span->end = token->end;
		if (token->type == YAML_ANCHOR_TOKEN)
			map_put(reader->arena, &reader->anchors, token->text, span);
	}
	span->content_start = reader->next->start;
	read_content(reader, span, in_block_map);
	if (reader->next == first)
		span->start = empty_at;
	return span;
}

static void add_comments(struct arena *arena, struct str text, size_t start, size_t end,
			 struct spans *spans)
{
	for (size_t at = start; at < end; at++) {
		if (text.ptr[at] != '#')
			continue;

		struct comment comment = {at, text_line_end(text, at)};

		ARRAY_PUSH(arena, &spans->comments, comment);
		at = comment.end;
	}
}

/* A `#` starts a comment if it is between two tokens, or in the header of a block scalar. */
static void find_comments(struct arena *arena, struct str text, const struct tokens *tokens,
			  struct spans *spans)
{
	size_t gap_start = 0;

	ARRAY_EACH(token, &tokens->list) {
		if (token->start == token->end)
			continue;
		add_comments(arena, text, gap_start, token->start, spans);
		if (token->style == STYLE_LITERAL || token->style == STYLE_FOLDED)
			add_comments(arena, text, token->start, text_line_end(text, token->start),
				     spans);
		gap_start = token->end;
	}
	add_comments(arena, text, gap_start, skip_comments(text, gap_start), spans);
}

/* Whether `repair->text`, after any repairs, starts with a whole document. */
static bool parses(struct repair *repair)
{
	bool has_ended, is_repaired;

	do {
		struct events events;

		events_open(&events, repair->text);
		has_ended = false;
		while (!has_ended && events_next(&events))
			has_ended = events.event.type == YAML_DOCUMENT_END_EVENT ||
				    events.event.type == YAML_STREAM_END_EVENT;
		is_repaired = !has_ended && repair_problem(repair, &events.parser, false);
		events_close(&events);
	} while (is_repaired);
	return has_ended;
}

bool spans_read(struct arena *arena, struct str text, struct spans *spans)
{
	unsigned rounds = 0;
	struct repair repair = {text, &rounds};
	struct tokens tokens;
	bool scanned = parses(&repair) && tokens_scan(arena, text, repair.text, &tokens);

	buf_release(&repair.copy);
	if (!scanned)
		return false;

	struct reader reader = {arena, text, tokens.list.items};

	take(&reader, YAML_DOCUMENT_START_TOKEN);
	*spans = (struct spans){.end = tokens.list.items[tokens.list.count - 1].start};
	spans->root = read_span(&reader, spans->end, false);
	find_comments(arena, text, &tokens, spans);
	return true;
}

size_t spans_find_comment(const struct spans *spans, size_t offset)
{
	size_t low = 0, high = spans->comments.count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (spans->comments.items[middle].start < offset)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}
