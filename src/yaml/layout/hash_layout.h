/*
 * kustomize makes the name hash of a kind other than ConfigMap and Secret from the JSON of
 * go-yaml's nodes, which holds their lines, columns and comments. So each such resource gets a
 * table of those facts, its layout, and each node an index into it. A node takes its index along
 * when it is moved, and one that a step makes has none, just as upstream's nodes do.
 *
 * A wrong hash is worse than none, so there are two guards. The functions of yaml/edit/edit.h mark
 * a node as unknown where they cannot follow upstream, and a step that does not set
 * `keeps_hash_layout` makes the whole tree unknown. Either way the hash is refused.
 * Upstream: Hash in api/hasher/hasher.go.
 */
#ifndef KUSTC_YAML_LAYOUT_HASH_LAYOUT_H
#define KUSTC_YAML_LAYOUT_HASH_LAYOUT_H

#include "base/core/buf.h"
#include "yaml/tree/node.h"

/* It lives in an arena. Zeroed is empty. */
struct hash_layout {
	ARRAY_MEMBERS(struct node_layout);
};

/* In such a tree the order of fields counts, and each step must leave upstream's. */
static inline bool has_hash_layout(const struct node *root)
{
	return root && root->layout_index != LAYOUT_NONE && root->layout_index != LAYOUT_UNKNOWN;
}

/*
 * Reads once more the document whose root is at `start`, and adds its nodes to `hash_layout`. NULL
 * if no document starts there, or it is too large or has a merge key, tag or odd line break.
 */
struct node *hash_layout_read(struct arena *arena, struct hash_layout *hash_layout,
			      struct pos start);

/* Replaces `hash_layout` with those that `root` gets from being emitted and read again. */
void hash_layout_as_emitted(struct arena *arena, struct hash_layout *hash_layout,
			    struct node *root);

/* As a merge does: each comment of `patch` replaces that of `target`. */
void hash_layout_take_comments(struct arena *arena, struct hash_layout *hash_layout,
			       struct node *target, const struct node *patch);

/* The first node of a tree that is LAYOUT_UNKNOWN, or NULL. */
const struct node *hash_layout_find_unknown(const struct node *node);

/* Appends the JSON that kustomize hashes, for an imprinted tree with no such node. */
void hash_layout_dump(struct buf *json, const struct hash_layout *hash_layout,
		      const struct node *root);

/* Whether `text` has a line break other than LF, which go-yaml counts and line_index does not. */
bool has_odd_line_break(struct str text);

#endif
