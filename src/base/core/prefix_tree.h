/*
 * Values under byte-string keys, found by any test that can judge the start of a key, such as a
 * pattern. It is a radix tree in an arena. A zeroed tree is empty. Keys are borrowed, and nothing
 * is ever removed.
 */
#ifndef KUSTC_BASE_CORE_PREFIX_TREE_H
#define KUSTC_BASE_CORE_PREFIX_TREE_H

#include "base/core/str.h"

struct prefix_tree {
	struct str prefix; /* of every key in this subtree */
	struct prefix_tree *child, *sibling;
	struct prefix_value *values; /* those whose key is `prefix` */
};

/* Does nothing if `value` was the last one added under `key`. */
void prefix_tree_add(struct arena *arena, struct prefix_tree *tree, struct str key, void *value);

/* Whether a wanted key can start with `prefix`, whose first `passed` bytes have passed already. */
typedef bool prefix_test(const void *context, struct str prefix, size_t passed);

/* Set the first three members, and `is_wanted` if there is such a test. Zero the rest. */
struct prefix_search {
	prefix_test *test;
	const void *context;
	size_t steps_left; /* each call of `test` and each value takes one */
	bool (*is_wanted)(const void *context, struct str key);
	ARRAY_OF(void *) found;
};

/*
 * Appends the values of all wanted keys to `found`, in no particular order. Others may be found
 * too, so the caller must check each value. Returns false if the steps ran out first.
 */
bool prefix_tree_search(struct arena *arena, const struct prefix_tree *tree,
			struct prefix_search *search);

#endif
