/* Tells which items of a changed list are the old ones, whether as they were or altered. */
#ifndef KUSTC_YAML_SPLICE_ITEM_MATCH_H
#define KUSTC_YAML_SPLICE_ITEM_MATCH_H

#include "yaml/tree/node.h"

/* A flag for each item of each list. The n-th that is set on one side goes with the other's. */
struct item_match {
	bool *old, *new;
};

/* The result lives in `arena`. */
struct item_match match_items(struct arena *arena, const struct node *old, const struct node *new);

#endif
