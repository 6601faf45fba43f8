/*
 * Makes the nodes of one document from what a reader finds in its text. It types scalars, gathers
 * collections, expands aliases and merge keys, enforces the limits and warns of likely mistakes, so
 * that every reader that uses it gives the same trees and messages. It knows nothing of libyaml.
 */
#ifndef KUSTC_YAML_READ_NODE_BUILDER_H
#define KUSTC_YAML_READ_NODE_BUILDER_H

#include <stdatomic.h>

#include "base/core/buf.h"
#include "yaml/read/keys.h"
#include "yaml/tree/number.h"
#include "yaml/tree/scalar.h"

/* What the aliases of one file have copied, on any thread. A limit keeps the tree small. */
struct alias_usage {
	atomic_size_t nodes, bytes;
};

bool alias_usage_is_excessive(const struct alias_usage *usage);

/* Set the first four members and zero the rest. Call node_builder_release when done. */
struct node_builder {
	struct arena *arena; /* owns the nodes */
	struct diag *diag;
	enum yaml_dialect dialect;
	struct alias_usage *aliases;

	struct buf pending; /* the fields and items of the collections that are open */
	unsigned depth, flow_depth, merge_depth;
};

/* A map or list whose members are being read. The reader keeps it, usually on its stack. */
struct open_collection {
	struct node *node;
	size_t first_pending;
	bool has_merge_key;
};

/* Makes an untagged scalar. It borrows `text`, which is its value, without quotes or escapes. */
static inline struct node node_builder_scalar(const struct node_builder *builder, struct str text,
					      enum node_style style, struct pos pos)
{
	struct node node = node_scalar(text, TAG_STR, pos);

	node.style = style;
	if (style == STYLE_PLAIN)
		node.tag = builder->dialect == DIALECT_V3 ? scalar_resolve(text)
							  : scalar_resolve_setting(text);
	return node;
}

/* Warns of mistakes in a plain scalar. Callers may skip this for ASCII text outside [] and {}. */
void node_builder_check_plain(struct node_builder *builder, const struct node *scalar,
			      bool is_ascii);

/* Fills `node` with a copy of `anchored`, for an alias at `pos`. */
bool node_builder_alias(struct node_builder *builder, struct node *node,
			const struct node *anchored, struct pos pos);

/* Makes `node` an empty collection. Add its members in order, and then close it. */
bool node_builder_open(struct node_builder *builder, struct open_collection *collection,
		       struct node *node, enum node_kind kind, bool flow, struct pos pos);
bool node_builder_close(struct node_builder *builder, const struct open_collection *collection);

/* Adds to the innermost open list. `item` lives in the arena. */
static inline void node_builder_add_item(struct node_builder *builder, struct node *item)
{
	buf_add(&builder->pending, (struct str){(const char *)&item, sizeof(struct node *)});
}

/* Call this after reading a key, and node_builder_add_field after reading its value. */
static inline void node_builder_start_field(struct node_builder *builder,
					    struct open_collection *map, const struct node *key)
{
	if (key_looks_like_merge(key)) {
		map->has_merge_key = true;
		builder->merge_depth++;
	}
}

void node_builder_add_field(struct node_builder *builder, const struct field *field);

/* Ends the document. `text` is its source up to the next `---`. */
void node_builder_finish(struct node_builder *builder, struct node *root, struct str text);

void node_builder_release(struct node_builder *builder);

#endif
