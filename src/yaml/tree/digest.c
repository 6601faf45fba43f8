#include "yaml/tree/digest.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/core/buf.h"

static void flatten(struct buf *out, const struct node *node)
{
	uint32_t head[] = {node_is_scalar(node) ? node->tag : ~(uint32_t)node->kind, node->len};

	buf_add(out, (struct str){(const char *)head, sizeof(head)});
	if (node_is_scalar(node))
		buf_add(out, node_text(node));
	ITEM_EACH(item, node)
		flatten(out, *item);
	FIELD_EACH(field, node) {
		flatten(out, &field->key);
		flatten(out, field->value);
	}
}

struct digest tree_digest(const struct node *node)
{
	struct buf bytes = {0};

	if (!node)
		return (struct digest){0};
	flatten(&bytes, node);

	XXH128_hash_t hash = XXH3_128bits(buf_str(&bytes).ptr, bytes.len);

	buf_release(&bytes);
	return (struct digest){{hash.low64, hash.high64}};
}
