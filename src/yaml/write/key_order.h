/* The orders in which Go's JSON and YAML encoders write the keys of a map. */
#ifndef KUSTC_YAML_WRITE_KEY_ORDER_H
#define KUSTC_YAML_WRITE_KEY_ORDER_H

#include "yaml/tree/node.h"

enum key_order {
	ORDER_BYTES, /* encoding/json */
	ORDER_V2, /* go-yaml: letters last, and runs of digits as numbers */
	ORDER_V3, /* like ORDER_V2, but letters come first after a digit */
};

struct key_entry {
	uint64_t prefix; /* private: the first eight bytes of `name`, big-endian */
	struct str name;
	struct field *field;
};

/* Set the first two members and zero the rest. */
struct key_sorter {
	struct arena *arena;
	enum key_order order;
	struct regexp *letter, *digit; /* compiled when a key beyond ASCII first needs them */
};

/*
 * Sorts in O(n log n), using `count` entries of `scratch`. go-yaml's orders have cycles; the result
 * is then one that go-yaml can give, whatever order the entries came in. Returns NULL, or, if a
 * name repeats, the first of two adjacent entries that have it.
 */
const struct key_entry *keys_sort(struct key_sorter *sorter, struct key_entry *entries,
				  size_t count, struct key_entry *scratch);

#endif
