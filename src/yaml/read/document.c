#include "yaml/read/document.h"

#include "base/core/map.h"
#include "yaml/read/node_builder.h"
#include "yaml/read/repair.h"
#include "yaml/read/scanner.h"
#include "yaml/read/schema_comments.h"
#include "yaml/read/syntax_error.h"
#include "yaml/read/syntax_hints.h"
#include "yaml/read/tags.h"

struct anchor {
	const struct node *node; /* NULL until its end has been read */
};

/* The state of one attempt to read a document. Each repair of the text starts a new attempt. */
struct reader {
	struct read_request request;
	struct node_builder builder;
	struct diag diag; /* dropped if the text is repaired and read again */
	struct repair *repair;
	struct events events;
	struct char_cursor cursor;
	struct map anchors;
	bool repaired; /* this attempt was given up, and the next will get further */
};

static size_t offset_of(struct reader *reader, const yaml_mark_t *mark)
{
	return reader->request.start + char_cursor_offset(&reader->cursor, mark->index);
}

static struct pos pos_of(struct reader *reader, const yaml_mark_t *mark)
{
	return (struct pos){reader->request.source, (uint32_t)offset_of(reader, mark)};
}

static struct pos event_pos(struct reader *reader)
{
	return pos_of(reader, &reader->events.event.start_mark);
}

static bool fail_to_parse(struct reader *reader)
{
	const yaml_parser_t *parser = &reader->events.parser;

	reader->repaired =
		repair_problem(reader->repair, parser, reader->request.dialect == DIALECT_V3);
	if (reader->repaired)
		return false;
	if (parser->error == YAML_READER_ERROR)
		return character_error(&reader->diag, reader->request.source,
				       reader->request.start);

	struct syntax_problem problem = {
		.problem = parser->problem,
		.context = parser->context,
		.pos = pos_of(reader, &parser->problem_mark),
		.context_pos = pos_of(reader, &parser->context_mark),
		.document_start = reader->request.start,
		.in_flow = reader->builder.flow_depth > 0,
	};

	return syntax_error(&reader->diag, &problem);
}

static inline bool advance(struct reader *reader)
{
	return events_next(&reader->events) || fail_to_parse(reader);
}

static struct anchor *define_anchor(struct reader *reader, const yaml_char_t *name)
{
	struct anchor *anchor = ARENA_NEW(reader->request.arena, struct anchor);

	map_put(reader->request.arena, &reader->anchors,
		str_copy(reader->request.arena, str_from((const char *)name)), anchor);
	return anchor;
}

static bool check_tag_end(struct reader *reader)
{
	reader->repaired = repair_tag_end(reader->repair, reader->events.event.start_mark.index);
	return !reader->repaired;
}

/* Most values appear unchanged in the source, so their text is borrowed from it. */
static struct str scalar_text(struct reader *reader, enum node_style style, size_t start,
			      size_t end)
{
	const yaml_event_t *event = &reader->events.event;
	struct str value = {(const char *)event->data.scalar.value, event->data.scalar.length};
	struct str text = reader->request.source->text;
	size_t quotes = style != STYLE_PLAIN;

	if (style == STYLE_PLAIN && event->start_mark.line == event->end_mark.line &&
	    !reader->repair->has_stand_ins)
		return (struct str){text.ptr + end - value.len, value.len};
	if (end - start >= value.len + quotes) {
		struct str written = {text.ptr + end - quotes - value.len, value.len};

		if (str_eq(written, value))
			return written;
	}
	if (style == STYLE_DOUBLE && str_has_char(value, '/'))
		warn_of_escaped_slash(&reader->diag, reader->request.source, start, end);
	if (reader->repair->has_stand_ins)
		return repair_restore(reader->request.arena, value, style == STYLE_DOUBLE);
	return str_copy(reader->request.arena, value);
}

static bool read_scalar(struct reader *reader, struct node *node)
{
	const yaml_event_t *event = &reader->events.event;
	const char *tag = (const char *)event->data.scalar.tag;
	enum node_style style = style_from_libyaml(event->data.scalar.style);
	struct pos pos = event_pos(reader);
	size_t end = offset_of(reader, &event->end_mark);

	/* libyaml counts characters, so the text is ASCII if it has no more bytes than those. */
	bool is_ascii = end - pos.offset <= event->end_mark.index - event->start_mark.index;

	*node = node_builder_scalar(&reader->builder, scalar_text(reader, style, pos.offset, end),
				    style, pos);
	if (style == STYLE_PLAIN && (reader->builder.flow_depth || !is_ascii))
		node_builder_check_plain(&reader->builder, node, is_ascii);
	if (tag && !(check_tag_end(reader) && tag_apply(reader->request.arena, &reader->diag,
							reader->request.dialect, node, tag)))
		return false;
	if (event->data.scalar.anchor)
		define_anchor(reader, event->data.scalar.anchor)->node =
			arena_copy(reader->request.arena, node, sizeof(*node));
	return true;
}

static bool read_alias(struct reader *reader, struct node *node)
{
	const char *name = (const char *)reader->events.event.data.alias.anchor;
	const struct anchor *anchor = map_get(&reader->anchors, str_from(name));

	if (!anchor)
		return unknown_alias_error(&reader->diag, event_pos(reader), name);
	if (!anchor->node)
		return error_at(&reader->diag, event_pos(reader),
				"alias *%s is inside the value that it stands for", name);
	return node_builder_alias(&reader->builder, node, anchor->node, event_pos(reader));
}

static bool read_node(struct reader *reader, struct node *node);

static struct node *read_value(struct reader *reader)
{
	struct node *node = arena_alloc(reader->request.arena, sizeof(*node));

	return read_node(reader, node) ? node : NULL;
}

static bool read_items(struct reader *reader)
{
	while (advance(reader)) {
		if (reader->events.event.type == YAML_SEQUENCE_END_EVENT)
			return true;

		struct node *item = read_value(reader);

		if (!item)
			return false;
		node_builder_add_item(&reader->builder, item);
	}
	return false;
}

static bool read_fields(struct reader *reader, struct open_collection *map)
{
	struct field field;

	while (advance(reader)) {
		if (reader->events.event.type == YAML_MAPPING_END_EVENT)
			return true;
		if (!read_node(reader, &field.key) || !advance(reader))
			return false;
		node_builder_start_field(&reader->builder, map, &field.key);
		field.value = read_value(reader);
		if (!field.value)
			return false;
		node_builder_add_field(&reader->builder, &field);
	}
	return false;
}

static bool read_collection(struct reader *reader, struct node *node, enum node_kind kind,
			    bool flow, const yaml_char_t *anchor_name, const yaml_char_t *tag)
{
	struct anchor *anchor = anchor_name ? define_anchor(reader, anchor_name) : NULL;
	struct open_collection collection;

	if ((tag && !check_tag_end(reader)) ||
	    !node_builder_open(&reader->builder, &collection, node, kind, flow, event_pos(reader)))
		return false;
	node->tagged = tag && strcmp((const char *)tag, "!") != 0;
	if (!(kind == NODE_MAP ? read_fields(reader, &collection) : read_items(reader)) ||
	    !node_builder_close(&reader->builder, &collection))
		return false;
	if (anchor)
		anchor->node = arena_copy(reader->request.arena, node, sizeof(*node));
	return true;
}

/* Reads the node that the current event starts, and stops at its last event. */
static bool read_node(struct reader *reader, struct node *node)
{
	const yaml_event_t *event = &reader->events.event;

	switch (event->type) {
	case YAML_SCALAR_EVENT:
		return read_scalar(reader, node);
	case YAML_MAPPING_START_EVENT:
		return read_collection(reader, node, NODE_MAP,
				       event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE,
				       event->data.mapping_start.anchor,
				       event->data.mapping_start.tag);
	case YAML_SEQUENCE_START_EVENT:
		return read_collection(reader, node, NODE_LIST,
				       event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE,
				       event->data.sequence_start.anchor,
				       event->data.sequence_start.tag);
	case YAML_ALIAS_EVENT:
		return read_alias(reader, node);
	default:
		return error_at(&reader->diag, event_pos(reader), "expected a value here");
	}
}

static void check_directives(struct reader *reader)
{
	const yaml_event_t *event = &reader->events.event;
	const yaml_version_directive_t *version = event->data.document_start.version_directive;

	if (reader->request.dialect == DIALECT_V3
		    ? version || event->data.document_start.tag_directives.start
		    : version && version->minor != 1) {
		warning_at(&reader->diag, "yaml-directive", event_pos(reader),
			   "kustomize refuses this directive");
		diag_hint(&reader->diag, "remove the line");
	}
}

static bool read_events(struct reader *reader, struct document *document)
{
	const yaml_event_t *event = &reader->events.event;

	*document = (struct document){.end = reader->request.end};
	do {
		if (!advance(reader))
			return false;
	} while (event->type == YAML_STREAM_START_EVENT);
	if (event->type == YAML_STREAM_END_EVENT)
		return true;
	check_directives(reader);
	if (!advance(reader))
		return false;
	document->root = read_value(reader);
	if (!document->root || !advance(reader))
		return false;
	document->end = offset_of(reader, &event->end_mark);
	document->closed = !event->data.document_end.implicit;
	node_builder_finish(&reader->builder, document->root,
			    str_slice(reader->request.source->text, reader->request.start,
				      reader->request.end));
	return true;
}

bool document_parse(const struct read_request *request, struct document *document)
{
	struct str text = str_slice(request->source->text, request->start, request->end);
	struct alias_usage own_aliases = {0};
	unsigned own_repairs = 0;
	struct repair repair = {text, request->repairs ? request->repairs : &own_repairs};
	bool read, again;

	do {
		struct reader reader = {
			.request = *request,
			.builder = {request->arena, &reader.diag, request->dialect,
				    request->aliases ? request->aliases : &own_aliases},
			.diag = diag_tentative(request->diag),
			.repair = &repair,
			.cursor = {text},
		};

		events_open(&reader.events, repair.text);
		read = read_events(&reader, document);
		events_close(&reader.events);
		node_builder_release(&reader.builder);
		again = reader.repaired ||
			repair_inner_boms(&repair,
					  read ? document->end - request->start : text.len);
		if (!again)
			diag_take(request->diag, &reader.diag);
	} while (again);
	if (read && document->root && request->source->schema_comments)
		schema_comments_mark(request, document, repair.text);
	buf_release(&repair.copy);
	return read;
}

bool document_read(const struct read_request *request, struct document *document)
{
	return document_scan(request, document) || document_parse(request, document);
}
