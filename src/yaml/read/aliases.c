#include "yaml/read/aliases.h"

#include "base/core/limits.h"

void extent_add(struct extent *extent, const struct node *node, unsigned depth)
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

bool alias_usage_charge(struct alias_usage *usage, struct diag *diag, struct pos pos,
			struct extent extent)
{
	usage->nodes += extent.nodes;
	usage->bytes += extent.bytes;
	return !alias_usage_is_excessive(usage) ||
	       error_at(diag, pos, "aliases copy more than the limit of %d nodes or %d MB per file",
			LIMIT_ALIAS_NODES, LIMIT_ALIAS_BYTES / MEGABYTE);
}
