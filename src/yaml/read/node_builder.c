#include "yaml/read/node_builder.h"

#include "base/core/limits.h"
#include "base/core/lines.h"
#include "yaml/read/syntax_error.h"
#include "yaml/read/syntax_hints.h"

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

bool node_builder_alias(struct node_builder *builder, struct node *node,
			const struct node *anchored, struct pos pos)
{
	struct extent extent = {0};

	extent_add(&extent, anchored, builder->depth);
	if (extent.depth > LIMIT_NESTING)
		return nesting_error(builder->diag, pos);
	if (!alias_usage_charge(builder->aliases, builder->diag, pos, extent))
		return false;
	*node = *node_copy(builder->arena, anchored);
	return true;
}

bool node_builder_open(struct node_builder *builder, struct open_collection *collection,
		       struct node *node, enum node_kind kind, bool flow, struct pos pos)
{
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
		return alias_usage_charge(builder->aliases, builder->diag, node_pos(map),
					  (struct extent){.nodes = map->len});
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

/* Sets `comment_follows`, which matters only to a scalar that keeps its final empty lines. */
void node_builder_finish(struct node_builder *builder, struct str text, size_t end)
{
	struct node *scalar = builder->last_block_scalar;
	size_t start = builder->last_block_scalar_end;

	if (builder->dialect != DIALECT_V3 ||
	    (!str_ends_with(node_text(scalar), STR("\n\n")) && !str_is(node_text(scalar), "\n")))
		return;

	size_t next = skip_comments(text, start);

	if (next < end)
		return;
	if (str_starts_with(str_skip(text, next), STR("...")))
		next = skip_comments(text, next + strlen("..."));
	scalar->comment_follows = str_has_char(str_slice(text, start, next), '#');
}

void node_builder_release(struct node_builder *builder)
{
	buf_release(&builder->pending);
}
