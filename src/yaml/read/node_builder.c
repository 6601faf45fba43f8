#include "yaml/read/node_builder.h"

#include "base/core/limits.h"
#include "base/core/lines.h"
#include "yaml/read/syntax_error.h"
#include "yaml/read/syntax_hints.h"

/* This holds the open fields of an ordinary manifest, and is a size that malloc keeps at hand. */
enum { USUAL_PENDING_BYTES = 1000 };

void node_builder_check_plain(struct node_builder *builder, const struct node *scalar,
			      bool is_ascii)
{
	if (builder->flow_depth && str_has_char(node_text(scalar), '?')) {
		warning_at(builder->diag, "question-mark-in-flow", node_pos(scalar),
			   "kustomize refuses an unquoted ? inside [] or {}");
		diag_hint(builder->diag, "quote this value");
	}
	if (!is_ascii)
		warn_of_invisible_character(builder->diag, node_text(scalar), node_pos(scalar));
}

/* The size of the copy that an alias makes. */
struct extent {
	size_t nodes, bytes;
	unsigned depth;
};

/* Adds a copy of `node`, keys included, that would stand inside `depth` collections. */
static void extent_add(struct extent *extent, const struct node *node, unsigned depth)
{
	extent->nodes++;
	if (node->kind == NODE_SCALAR) {
		extent->bytes += node->len;
		return;
	}
	if (++depth > extent->depth)
		extent->depth = depth;
	FIELD_EACH(field, node) {
		extent_add(extent, &field->key, depth);
		extent_add(extent, field->value, depth);
	}
	ITEM_EACH(item, node)
		extent_add(extent, *item, depth);
}

bool alias_usage_is_excessive(const struct alias_usage *usage)
{
	return usage->nodes > LIMIT_ALIAS_NODES || usage->bytes > LIMIT_ALIAS_BYTES;
}

/* Counts a copy, and reports an error at `pos` if the file is then over the limit. */
static bool charge_copy(struct node_builder *builder, struct pos pos, struct extent extent)
{
	builder->aliases->nodes += extent.nodes;
	builder->aliases->bytes += extent.bytes;
	return !alias_usage_is_excessive(builder->aliases) ||
	       error_at(builder->diag, pos,
			"aliases copy more than the limit of %d nodes or %d MB per file",
			LIMIT_ALIAS_NODES, LIMIT_ALIAS_BYTES / MEGABYTE);
}

bool node_builder_alias(struct node_builder *builder, struct node *node,
			const struct node *anchored, struct pos pos)
{
	struct extent extent = {0};

	extent_add(&extent, anchored, builder->depth);
	if (extent.depth > LIMIT_NESTING)
		return nesting_error(builder->diag, pos);
	if (!charge_copy(builder, pos, extent))
		return false;
	*node = *node_copy(builder->arena, anchored);
	return true;
}

bool node_builder_open(struct node_builder *builder, struct open_collection *collection,
		       struct node *node, enum node_kind kind, bool flow, struct pos pos)
{
	if (!builder->pending.ptr)
		buf_grow(&builder->pending, USUAL_PENDING_BYTES);
	*collection = (struct open_collection){node, builder->pending.len};
	*node = node_scalar((struct str){0}, TAG_NONE, pos);
	node->kind = kind;
	node->style = flow ? STYLE_FLOW : STYLE_PLAIN;
	if (++builder->depth > LIMIT_NESTING)
		return nesting_error(builder->diag, pos);
	builder->flow_depth += flow;
	return builder->flow_depth <= LIMIT_FLOW_NESTING ||
	       error_at(builder->diag, pos,
			"nesting of [] and {} is deeper than the limit of %d levels",
			LIMIT_FLOW_NESTING);
}

void node_builder_add_field(struct node_builder *builder, const struct field *field)
{
	builder->merge_depth -= key_looks_like_merge(&field->key);
	if (field->key.kind == NODE_MAP)
		warn_of_template(builder->diag, node_pos(&field->key));
	buf_add(&builder->pending, (struct str){(const char *)field, sizeof(*field)});
}

static bool finish_keys(struct node_builder *builder, struct node *map, bool has_merge_key)
{
	bool finished = builder->dialect == DIALECT_V2
				? keys_make_strings(builder->arena, builder->diag, map)
				: !has_merge_key || keys_merge(builder->arena, builder->diag, map);

	/* Nested merges copy fields again at each level, so those count against the alias limit. */
	if (finished && has_merge_key && builder->merge_depth)
		return charge_copy(builder, node_pos(map), (struct extent){.nodes = map->len});
	return finished;
}

bool node_builder_close(struct node_builder *builder, const struct open_collection *collection)
{
	struct node *node = collection->node;
	size_t bytes = builder->pending.len - collection->first_pending;

	builder->pending.len = collection->first_pending;
	builder->depth--;
	builder->flow_depth -= node->style == STYLE_FLOW;
	if (!bytes)
		return true;

	void *members = builder->pending.ptr + collection->first_pending;

	if (node->kind == NODE_LIST) {
		node_fill_list(builder->arena, node, members, bytes / sizeof(struct node *));
		return true;
	}
	node_fill_map(builder->arena, node, members, bytes / sizeof(struct field));
	return finish_keys(builder, node, collection->has_merge_key);
}

void node_builder_finish(struct node_builder *builder, struct node *root, struct str text)
{
	for (size_t start = text.len; builder->dialect == DIALECT_V3 && start;) {
		size_t end = start - is_line_break(text.ptr[start - 1]);

		start = text_line_start(text, end);

		struct str line = str_slice(text, skip_blanks(text, start), end);

		if (line.len && !str_is(line, "...")) {
			root->ends_in_comment = line.ptr[0] == '#';
			return;
		}
	}
}

void node_builder_release(struct node_builder *builder)
{
	buf_release(&builder->pending);
}
