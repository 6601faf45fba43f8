/*
 * Kustomize hashes a kind other than ConfigMap and Secret as the JSON of go-yaml's nodes, with
 * their lines, columns and comments. Those few trees get a table of such facts, which
 * `node->imprint` indexes. A node that is written over or copied takes its index along, and one
 * that a step makes has none, just as upstream's nodes do. Upstream: Hash in api/hasher/hasher.go.
 */
#ifndef KUSTC_YAML_LAYOUT_HASH_LAYOUT_H
#define KUSTC_YAML_LAYOUT_HASH_LAYOUT_H

#include "base/core/buf.h"
#include "yaml/tree/node.h"

/* It lives in an arena. Zeroed is empty. */
struct imprints {
	ARRAY_MEMBERS(struct imprint);
};

/* In such a tree the order of fields counts, and each step must leave upstream's. */
static inline bool is_imprinted(const struct node *root)
{
	return root && root->imprint != IMPRINT_NONE && root->imprint != IMPRINT_UNKNOWN;
}

/*
 * Reads once more the document whose root is at `start`, and adds its nodes to `imprints`. NULL if
 * no document starts there, or it is too large or has a merge key, tag or odd line break.
 */
struct node *imprint_read(struct arena *arena, struct imprints *imprints, struct pos start);

/* Replaces `imprints` with those that `root` gets from being emitted and read again. */
void imprint_as_emitted(struct arena *arena, struct imprints *imprints, struct node *root);

/* As a merge does: each comment of `patch` replaces that of `target`. */
void imprint_take_comments(struct arena *arena, struct imprints *imprints, struct node *target,
			   const struct node *patch);

/* The first node of a tree that is IMPRINT_UNKNOWN, or NULL. */
const struct node *imprint_find_unknown(const struct node *node);

/* Appends the JSON that kustomize hashes, for an imprinted tree with no such node. */
void imprint_dump(struct buf *json, const struct imprints *imprints, const struct node *root);

#endif
