/* What each dialect makes of a map's keys once the map is read. */
#ifndef KUSTC_YAML_READ_KEYS_H
#define KUSTC_YAML_READ_KEYS_H

#include "base/diag/diag.h"
#include "yaml/tree/node.h"

/* Whether the key is `<<`, quoted or not. */
static inline bool key_looks_like_merge(const struct node *key)
{
	return key->len == 2 && str_is(node_text(key), "<<");
}

/* Replaces the `<<` that a resource's map must have by the merged fields that the map lacks. */
bool keys_merge(struct arena *arena, struct diag *diag, struct node *map);

/* Expands `<<` in a map of settings and makes its keys strings. The last of equal keys wins. */
bool keys_make_strings(struct arena *arena, struct diag *diag, struct node *map);

/* Applies keys_make_strings to every map of a tree that was read as JSON. */
bool keys_make_strings_throughout(struct arena *arena, struct diag *diag, struct node *node);

#endif
