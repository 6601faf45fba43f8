/* The bound on what aliases may copy, so that a small file cannot grow into a huge tree. */
#ifndef KUSTC_YAML_READ_ALIASES_H
#define KUSTC_YAML_READ_ALIASES_H

#include <stdatomic.h>

#include "base/diag/diag.h"
#include "yaml/tree/node.h"

/* What the aliases of one file have copied. Its documents may be read side by side. */
struct alias_usage {
	atomic_size_t nodes, bytes;
};

/* What one copy adds. */
struct extent {
	size_t nodes, bytes;
	unsigned depth;
};

/* Adds a copy of `node`, keys included, that would stand inside `depth` collections. */
void extent_add(struct extent *extent, const struct node *node, unsigned depth);

bool alias_usage_is_excessive(const struct alias_usage *usage);

/* Counts a copy, and reports at `pos` if the file is then over the limit. */
bool alias_usage_charge(struct alias_usage *usage, struct diag *diag, struct pos pos,
			struct extent extent);

#endif
