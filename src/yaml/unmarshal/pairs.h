/* A map of strings to strings, such as a kustomization's labels. It lives in an arena. */
#ifndef KUSTC_YAML_UNMARSHAL_PAIRS_H
#define KUSTC_YAML_UNMARSHAL_PAIRS_H

#include "base/diag/source.h"

struct pair {
	struct located key, value;
};

/* The items are sorted by the bytes of their keys. */
struct pairs {
	ARRAY_MEMBERS(struct pair);
};

/* NULL if there is no such key. */
const struct pair *pairs_find(const struct pairs *pairs, struct str key);

/* These shift the later pairs, in linear time. pairs_remove returns whether `key` was there. */
void pairs_put(struct arena *arena, struct pairs *pairs, struct pair pair);
bool pairs_remove(struct pairs *pairs, struct str key);

#endif
