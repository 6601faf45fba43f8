#include "yaml/read/document.h"

#include "base/core/buf.h"
#include "base/core/limits.h"
#include "base/core/map.h"
#include "yaml/read/comments.h"
#include "yaml/read/events.h"
#include "yaml/read/keys.h"
#include "yaml/read/repair.h"
#include "yaml/read/syntax_error.h"
#include "yaml/read/syntax_hints.h"
#include "yaml/read/tags.h"
#include "yaml/tree/scalar.h"

struct anchor {
	const struct node *node; /* NULL until its end has been read */
};

struct tree_builder {
	struct tree_request request;
	struct arena *arena;
	struct diag diag; /* dropped if the text is repaired and read again */
	struct repair *repair;
	struct events events;
	struct char_cursor cursor;
	struct buf pending; /* the fields and items of the collections that are open */
	struct map anchors;
	unsigned depth, flow_depth, merge_depth;
	struct node *last_block_scalar;
	size_t last_block_scalar_end;
	bool repaired; /* the attempt was given up, and another will get further */
};

static size_t offset_of(struct tree_builder *builder, const yaml_mark_t *mark)
{
	return builder->request.start + char_cursor_offset(&builder->cursor, mark->index);
}

static struct pos pos_of(struct tree_builder *builder, const yaml_mark_t *mark)
{
	return (struct pos){builder->request.source, (uint32_t)offset_of(builder, mark)};
}

static struct pos event_pos(struct tree_builder *builder)
{
	return pos_of(builder, &builder->events.event.start_mark);
}

static bool fail_to_parse(struct tree_builder *builder)
{
	const yaml_parser_t *parser = &builder->events.parser;

	builder->repaired = repair_problem(builder->repair, parser,
					   builder->request.dialect == DIALECT_RESOURCE);
	if (builder->repaired)
		return false;
	if (parser->error == YAML_READER_ERROR)
		return character_error(&builder->diag, builder->request.source,
				       builder->request.start);

	struct syntax_problem problem = {
		.problem = parser->problem,
		.context = parser->context,
		.pos = pos_of(builder, &parser->problem_mark),
		.context_pos = pos_of(builder, &parser->context_mark),
		.document_start = builder->request.start,
		.in_flow = builder->flow_depth > 0,
	};

	return syntax_error(&builder->diag, &problem);
}

static inline bool advance(struct tree_builder *builder)
{
	return events_next(&builder->events) || fail_to_parse(builder);
}

static struct anchor *define_anchor(struct tree_builder *builder, const yaml_char_t *name)
{
	struct anchor *anchor = ARENA_NEW(builder->arena, struct anchor);

	map_put(builder->arena, &builder->anchors,
		str_copy(builder->arena, str_from((const char *)name)), anchor);
	return anchor;
}

static bool check_tag_end(struct tree_builder *builder)
{
	builder->repaired = repair_tag_end(builder->repair, builder->events.event.start_mark.index);
	return !builder->repaired;
}

static enum node_style style_of(yaml_scalar_style_t style)
{
	static const unsigned char styles[] = {
		[YAML_PLAIN_SCALAR_STYLE] = STYLE_PLAIN,
		[YAML_SINGLE_QUOTED_SCALAR_STYLE] = STYLE_SINGLE,
		[YAML_DOUBLE_QUOTED_SCALAR_STYLE] = STYLE_DOUBLE,
		[YAML_LITERAL_SCALAR_STYLE] = STYLE_LITERAL,
		[YAML_FOLDED_SCALAR_STYLE] = STYLE_FOLDED,
	};

	return styles[style];
}

/* Most scalars read as they are written, and can stay in the source. */
static struct str scalar_text(struct tree_builder *builder, enum node_style style, size_t start)
{
	const yaml_event_t *event = &builder->events.event;
	struct str value = {(const char *)event->data.scalar.value, event->data.scalar.length};
	struct str text = builder->request.source->text;
	size_t end = offset_of(builder, &event->end_mark);
	size_t quotes = style != STYLE_PLAIN;

	if (style == STYLE_PLAIN && event->start_mark.line == event->end_mark.line &&
	    !builder->repair->has_stand_ins)
		return (struct str){text.ptr + end - value.len, value.len};
	if (end - start >= value.len + quotes) {
		struct str written = {text.ptr + end - quotes - value.len, value.len};

		if (str_eq(written, value))
			return written;
	}
	if (style == STYLE_DOUBLE && str_has_char(value, '/'))
		warn_of_escaped_slash(&builder->diag, builder->request.source, start, end);
	if (builder->repair->has_stand_ins)
		return repair_restore(builder->arena, value, style == STYLE_DOUBLE);
	return str_copy(builder->arena, value);
}

static void check_plain_scalar(struct tree_builder *builder, struct str text, struct pos pos)
{
	const yaml_event_t *event = &builder->events.event;

	if (builder->flow_depth && str_has_char(text, '?')) {
		warning_at(&builder->diag, "question-mark-in-flow", pos,
			   "kustomize refuses an unquoted ? inside [] or {}");
		diag_hint(&builder->diag, "quote this value");
	}
	/* Only a text that is not ASCII has more bytes than characters. */
	if (offset_of(builder, &event->end_mark) - pos.offset >
	    event->end_mark.index - event->start_mark.index)
		warn_of_invisible_character(&builder->diag, text, pos);
}

static bool build_scalar(struct tree_builder *builder, struct node *node)
{
	const yaml_event_t *event = &builder->events.event;
	enum dialect dialect = builder->request.dialect;
	enum node_style style = style_of(event->data.scalar.style);
	struct pos pos = event_pos(builder);
	struct str text = scalar_text(builder, style, pos.offset);
	enum node_tag tag = TAG_STR;

	if (style == STYLE_PLAIN) {
		tag = dialect == DIALECT_RESOURCE ? scalar_resolve(text)
						  : scalar_resolve_setting(text);
		check_plain_scalar(builder, text, pos);
	}
	*node = node_scalar(text, tag, pos);
	node->style = style;
	if (event->data.scalar.tag &&
	    !(check_tag_end(builder) && tag_apply(builder->arena, &builder->diag, dialect, node,
						  (const char *)event->data.scalar.tag)))
		return false;
	if (event->data.scalar.anchor)
		define_anchor(builder, event->data.scalar.anchor)->node =
			arena_copy(builder->arena, node, sizeof(*node));
	return true;
}

static bool refuse_nesting(struct tree_builder *builder)
{
	return error_at(&builder->diag, event_pos(builder),
			"nesting is deeper than the limit of %d levels", LIMIT_NESTING);
}

static bool build_alias(struct tree_builder *builder, struct node *node)
{
	const char *name = (const char *)builder->events.event.data.alias.anchor;
	const struct anchor *anchor = map_get(&builder->anchors, str_from(name));
	struct extent extent = {0};

	if (!anchor) {
		report_unknown_alias(&builder->diag, event_pos(builder), name);
		return false;
	}
	if (!anchor->node)
		return error_at(&builder->diag, event_pos(builder),
				"alias *%s is inside the value that it stands for", name);
	extent_add(&extent, anchor->node, builder->depth);
	if (extent.depth > LIMIT_NESTING)
		return refuse_nesting(builder);
	if (!alias_usage_charge(builder->request.aliases, &builder->diag, event_pos(builder),
				extent))
		return false;
	*node = *node_copy(builder->arena, anchor->node);
	return true;
}

static bool build_node(struct tree_builder *builder, struct node *node);

static struct node *build_value(struct tree_builder *builder)
{
	struct node *node = arena_alloc(builder->arena, sizeof(*node));

	if (!build_node(builder, node))
		return NULL;
	if (node->style == STYLE_LITERAL || node->style == STYLE_FOLDED) {
		builder->last_block_scalar = node;
		builder->last_block_scalar_end =
			offset_of(builder, &builder->events.event.end_mark);
	}
	return node;
}

static inline void push_pending(struct tree_builder *builder, const void *entry, size_t size)
{
	memcpy(buf_reserve(&builder->pending, size), entry, size);
	builder->pending.len += size;
}

static bool build_items(struct tree_builder *builder, struct node *list)
{
	size_t base = builder->pending.len, count = 0;

	for (;; count++) {
		if (!advance(builder))
			return false;
		if (builder->events.event.type == YAML_SEQUENCE_END_EVENT)
			break;

		struct node *item = build_value(builder);

		if (!item)
			return false;
		push_pending(builder, &item, sizeof(struct node *));
	}
	builder->pending.len = base;
	if (count)
		node_fill_list(builder->arena, list, (void *)(builder->pending.ptr + base), count);
	return true;
}

static bool finish_keys(struct tree_builder *builder, struct node *map, bool may_merge)
{
	bool finished = builder->request.dialect == DIALECT_SETTINGS
				? keys_settle(builder->arena, &builder->diag, map)
				: !may_merge || keys_merge(builder->arena, &builder->diag, map);

	/* A merge inside a merge copies its fields once more, with no alias to pay for it. */
	if (finished && may_merge && builder->merge_depth)
		return alias_usage_charge(builder->request.aliases, &builder->diag, node_pos(map),
					  (struct extent){.nodes = map->len});
	return finished;
}

static bool build_fields(struct tree_builder *builder, struct node *map)
{
	size_t base = builder->pending.len, count = 0;
	bool may_merge = false;

	for (;; count++) {
		struct field field;

		if (!advance(builder))
			return false;
		if (builder->events.event.type == YAML_MAPPING_END_EVENT)
			break;
		if (!build_node(builder, &field.key) || !advance(builder))
			return false;

		bool is_merge = key_looks_like_merge(&field.key);

		builder->merge_depth += is_merge;
		field.value = build_value(builder);
		builder->merge_depth -= is_merge;
		if (!field.value)
			return false;
		if (field.key.kind == NODE_MAP)
			warn_of_template(&builder->diag, node_pos(&field.key));
		may_merge |= is_merge;
		push_pending(builder, &field, sizeof(field));
	}
	builder->pending.len = base;
	if (!count)
		return true;
	node_fill_map(builder->arena, map, (void *)(builder->pending.ptr + base), count);
	return finish_keys(builder, map, may_merge);
}

static bool build_collection(struct tree_builder *builder, struct node *node, enum node_kind kind,
			     bool flow, const yaml_char_t *anchor_name, const yaml_char_t *tag)
{
	struct anchor *anchor = anchor_name ? define_anchor(builder, anchor_name) : NULL;

	*node = node_scalar((struct str){0}, TAG_NONE, event_pos(builder));
	node->kind = kind;
	node->style = flow ? STYLE_FLOW : STYLE_PLAIN;
	node->tagged = tag && strcmp((const char *)tag, "!") != 0;
	if (tag && !check_tag_end(builder))
		return false;
	if (++builder->depth > LIMIT_NESTING)
		return refuse_nesting(builder);
	builder->flow_depth += flow;
	if (builder->flow_depth > LIMIT_FLOW_NESTING)
		return error_at(&builder->diag, node_pos(node),
				"nesting of [] and {} is deeper than the limit of %d levels",
				LIMIT_FLOW_NESTING);
	if (!(kind == NODE_MAP ? build_fields(builder, node) : build_items(builder, node)))
		return false;
	builder->depth--;
	builder->flow_depth -= flow;
	if (anchor)
		anchor->node = arena_copy(builder->arena, node, sizeof(*node));
	return true;
}

/* Builds the node that the current event starts, and stops at its last event. */
static bool build_node(struct tree_builder *builder, struct node *node)
{
	const yaml_event_t *event = &builder->events.event;

	switch (event->type) {
	case YAML_SCALAR_EVENT:
		return build_scalar(builder, node);
	case YAML_MAPPING_START_EVENT:
		return build_collection(builder, node, NODE_MAP,
					event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE,
					event->data.mapping_start.anchor,
					event->data.mapping_start.tag);
	case YAML_SEQUENCE_START_EVENT:
		return build_collection(
			builder, node, NODE_LIST,
			event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE,
			event->data.sequence_start.anchor, event->data.sequence_start.tag);
	case YAML_ALIAS_EVENT:
		return build_alias(builder, node);
	default:
		return error_at(&builder->diag, event_pos(builder), "expected a value here");
	}
}

static void check_directives(struct tree_builder *builder)
{
	const yaml_event_t *event = &builder->events.event;
	const yaml_version_directive_t *version = event->data.document_start.version_directive;

	if (builder->request.dialect == DIALECT_RESOURCE
		    ? version || event->data.document_start.tag_directives.start
		    : version && version->minor != 1) {
		warning_at(&builder->diag, "yaml-directive", event_pos(builder),
			   "kustomize refuses this directive");
		diag_hint(&builder->diag, "remove the line");
	}
}

static bool build_document(struct tree_builder *builder, struct tree *tree)
{
	const yaml_event_t *event = &builder->events.event;

	*tree = (struct tree){.end = builder->request.end};
	do {
		if (!advance(builder))
			return false;
	} while (event->type == YAML_STREAM_START_EVENT);
	if (event->type == YAML_STREAM_END_EVENT)
		return true;
	check_directives(builder);
	if (!advance(builder))
		return false;
	tree->root = build_value(builder);
	if (!tree->root || !advance(builder))
		return false;
	tree->end = offset_of(builder, &event->end_mark);
	tree->closed = !event->data.document_end.implicit;
	if (builder->request.dialect == DIALECT_RESOURCE) {
		comments_mark_final(
			builder->last_block_scalar,
			str_slice(builder->request.source->text, 0, builder->request.end),
			builder->last_block_scalar_end, offset_of(builder, &event->start_mark));
		comments_mark_schemas(tree->root, builder->request.start, tree->end);
	}
	return true;
}

bool tree_read(const struct tree_request *request, struct tree *tree)
{
	struct str text = str_slice(request->source->text, request->start, request->end);
	struct repair repair = {text, request->repairs};
	bool built, again;

	do {
		struct tree_builder builder = {
			.request = *request,
			.arena = request->arena,
			.diag = diag_tentative(request->diag),
			.repair = &repair,
			.cursor = {text},
		};

		events_open(&builder.events, repair.text);
		built = build_document(&builder, tree);
		events_close(&builder.events);
		buf_release(&builder.pending);
		again = builder.repaired ||
			repair_marks(&repair, built ? tree->end - request->start : text.len);
		if (!again)
			diag_take(request->diag, &builder.diag);
	} while (again);
	repair_release(&repair);
	return built;
}
