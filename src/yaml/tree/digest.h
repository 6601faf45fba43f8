/* Recognising a tree that has been seen before, such as in another root. */
#ifndef KUSTC_YAML_TREE_DIGEST_H
#define KUSTC_YAML_TREE_DIGEST_H

#include "yaml/tree/node.h"

struct digest {
	uint64_t halves[2];
};

/* Covers kinds, tags, texts and order, as node_equal does, but no position. `node` may be NULL. */
struct digest tree_digest(const struct node *node);

#endif
