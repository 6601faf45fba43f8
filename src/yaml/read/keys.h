/* What each dialect makes of a map's keys once the map is read. */
#ifndef KUSTC_YAML_READ_KEYS_H
#define KUSTC_YAML_READ_KEYS_H

#include "base/diag/diag.h"
#include "yaml/tree/node.h"

/* `<<`, quoted or not. */
static inline bool key_looks_like_merge(const struct node *key)
{
	return key->len == 2 && str_is(node_text(key), "<<");
}

/* In a resource: replaces `<<` by the fields that the map lacks. */
bool keys_merge(struct arena *arena, struct diag *diag, struct node *map);

/* In settings: expands `<<`, makes every key a string, and lets the last of equal keys win. */
bool keys_make_strings(struct arena *arena, struct diag *diag, struct node *map);

/* The same for every map of a tree that was read as JSON. */
bool keys_make_strings_throughout(struct arena *arena, struct diag *diag, struct node *node);

#endif
