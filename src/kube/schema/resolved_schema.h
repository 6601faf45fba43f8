/* What all the layers of a stack say of one value. Only this folder includes this header. */
#ifndef KUSTC_KUBE_SCHEMA_RESOLVED_SCHEMA_H
#define KUSTC_KUBE_SCHEMA_RESOLVED_SCHEMA_H

#include <stdatomic.h>

#include "kube/schema/constraints.h"
#include "kube/schema/reference.h"

/* NULL until resolved. Written once, under the store's lock, and read without it. */
typedef _Atomic(struct schema *) schema_slot;

struct schema {
	const struct part *parts; /* uppermost first; none if nothing describes the value */
	const struct property *fields; /* the names that any part declares, in byte order */
	uint32_t part_count, field_count;
	schema_slot *field_slots;
	schema_slot items, other_fields;
	schema_memo constraints, defaulted_fields;
	struct schema *fallback; /* in a CRD's pod spec: the same field of the built-in one */
	struct part dangling;
	struct merge_rule rule;
	enum schema_type type;
	bool is_quantity, has_other_fields;
};

/* Resolves one declared schema, following its reference. The caller holds the store's lock. */
const struct schema *schema_resolve(const struct schemas *schemas, struct part part);

/* `list` may be NULL. */
struct merge_rule merge_rule_of(const struct list_traits *list);

#endif
