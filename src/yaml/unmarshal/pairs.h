/* A map of strings to strings, such as a kustomization's labels. It lives in an arena. */
#ifndef KUSTC_YAML_UNMARSHAL_PAIRS_H
#define KUSTC_YAML_UNMARSHAL_PAIRS_H

#include "base/diag/source.h"

struct pair {
	struct located key, value;
};

/* In byte order of the keys. */
struct pairs {
	ARRAY_MEMBERS(struct pair);
};

/* NULL if there is no such key. */
const struct pair *pairs_find(const struct pairs *pairs, struct str key);

/* For the editing commands. Each moves the later pairs; removal says whether there was one. */
void pairs_put(struct arena *arena, struct pairs *pairs, struct pair pair);
bool pairs_remove(struct pairs *pairs, struct str key);

#endif
