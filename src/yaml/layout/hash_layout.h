/*
 * For kinds other than ConfigMap and Secret, kustomize hashes the JSON of go-yaml's nodes, which
 * includes their lines, columns and comments. So such a resource gets a table of those facts, its
 * hash layout, and each node has an index into it. As upstream, a node keeps its entry when it is
 * moved, and a node that a step makes has none.
 *
 * A wrong hash is worse than none, so there are two guards. The functions of yaml/edit/edit.h mark
 * a node as unknown where they cannot follow upstream, and a step that does not set
 * `keeps_hash_layout` makes the whole tree unknown. Either way the hash is refused. Upstream: Hash
 * in api/hasher/hasher.go.
 */
#ifndef KUSTC_YAML_LAYOUT_HASH_LAYOUT_H
#define KUSTC_YAML_LAYOUT_HASH_LAYOUT_H

#include "base/core/buf.h"
#include "yaml/tree/node.h"

/* The table lives in an arena. A zeroed one is empty. */
struct hash_layout {
	ARRAY_MEMBERS(struct node_layout);
};

/* Whether the tree's layout is tracked. A step must then keep its fields in upstream's order. */
static inline bool has_hash_layout(const struct node *root)
{
	return root && root->layout_index != LAYOUT_NONE && root->layout_index != LAYOUT_UNKNOWN;
}

/*
 * Reads the document whose root is at `start` again, and adds its nodes to `table`. Returns NULL if
 * no document starts there, or it is too large or has a merge key, tag or odd line break.
 */
struct node *hash_layout_read(struct arena *arena, struct hash_layout *table, struct pos start);

/* Replaces `table` with the layout that `root` would have if it were emitted and read again. */
void hash_layout_as_emitted(struct arena *arena, struct hash_layout *table, struct node *root);

/* Replaces each comment of `target` that `patch` has too, and adds the others, as a merge does. */
void hash_layout_take_comments(struct arena *arena, struct hash_layout *table, struct node *target,
			       const struct node *patch);

/* Returns the first node of a tree that is LAYOUT_UNKNOWN, or NULL. */
const struct node *hash_layout_find_unknown(const struct node *node);

/* Appends the JSON that kustomize hashes. The tree must have a layout and no unknown node. */
void hash_layout_dump(struct buf *json, const struct hash_layout *table, const struct node *root);

/* Whether `text` has a line break other than LF, which go-yaml counts and line_index does not. */
bool has_non_lf_line_break(struct str text);

#endif
