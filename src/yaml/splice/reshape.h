/* The changes to a text that add entries to a map or list, remove some, or replace a value. */
#ifndef KUSTC_YAML_SPLICE_RESHAPE_H
#define KUSTC_YAML_SPLICE_RESHAPE_H

#include "yaml/splice/fragment.h"

struct reshaper {
	struct splicer splicer;
	struct conventions conventions;
};

/* An old entry, which stays or is removed, or else a new one. */
struct slot {
	const struct span_entry *entry; /* NULL for a new one */
	bool is_removed;
	struct fragment added;
};

/* Every old entry of one collection in its order, with the new ones among them. */
struct slots {
	ARRAY_MEMBERS(struct slot);
};

/* Call these after changing the values within the entries, so that new lines come out in order. */
void reshape_block(struct reshaper *reshaper, const struct span *span, const struct slots *slots);
void reshape_flow(struct reshaper *reshaper, const struct span *span, const struct slots *slots);

/* Prints `value` in place of the value of `entry`, which is one of `parent`. */
void reshape_value(struct reshaper *reshaper, const struct span *parent,
		   const struct span_entry *entry, const struct node *value);

#endif
