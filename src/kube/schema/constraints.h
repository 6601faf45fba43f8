/*
 * What a schema requires of a value beyond its type and its fields. Everything here belongs to the
 * store and may be used from any thread. Its nodes have no position.
 */
#ifndef KUSTC_KUBE_SCHEMA_CONSTRAINTS_H
#define KUSTC_KUBE_SCHEMA_CONSTRAINTS_H

#include "base/core/map.h"
#include "base/text/regexp.h"
#include "kube/schema/describe.h"

/* Marks the nodes of constraints, which have no source. */
#define CONSTRAINT_OFFSET UINT32_MAX

/* Whether a value in a resource has come from a default. */
static inline bool node_is_default(const struct node *node)
{
	return !node->source && node->offset == CONSTRAINT_OFFSET;
}

/* A result that is worked out once and then shared; see schemas_memoize. */
typedef _Atomic(void *) schema_memo;

/* One entry of x-kubernetes-validations. */
struct cel_rule {
	struct str expression, message, message_expression, field_path;
	bool optional_old_self;
	schema_memo compiled; /* for whoever evaluates the rule */
};

struct number_bound {
	const struct node *limit; /* a number, or NULL for no bound */
	bool is_exclusive;
};

struct count_range {
	size_t least, most; /* 0 and SIZE_MAX if the schema sets no limit */
};

struct schema_list {
	ARRAY_MEMBERS(const struct schema *);
};

/* A keyword whose value is malformed is left out, as is a pattern that Go would refuse. */
struct constraints {
	const struct node *default_value;
	const struct node *allowed; /* the list of `enum`, never empty; or NULL */
	struct map allowed_keys; /* holds the value_key of each item of `allowed` */
	struct str pattern;
	const struct regexp *regexp; /* NULL without a pattern */
	struct number_bound minimum, maximum;
	const struct node *multiple_of; /* a number, or NULL */
	struct count_range length, item_count, field_count;
	bool unique_items;
	struct schema_list all_of, any_of, one_of;
	const struct schema *excluded; /* by `not` */
	ARRAY_OF(struct cel_rule) rules;
	const struct schema *metadata; /* at the root of a CRD: its limits on the name */
	struct str replicas_path; /* at the root of a CRD that scales, such as ".spec.replicas" */
	bool is_partial; /* it has keywords that kustc ignores, so a value may still not fit */
	bool omits_defaults; /* the source drops defaults, so a field that is absent may get one */
};

/*
 * Returns NULL if there are none. Each keyword comes from the uppermost layer that states it, but
 * the layers under a CRD or a JSON Schema of the same type do not count.
 */
const struct constraints *schema_constraints(const struct schemas *schemas,
					     const struct schema *schema);

/* The names of the fields of an object that have a default, in byte order. */
const struct str_list *schema_defaulted_fields(const struct schemas *schemas,
					       const struct schema *object);

/*
 * Returns `*memo`, after setting it to the result of `make` if it was NULL. `make` runs under the
 * store's lock, so it must not look schemas up. It allocates in the store's arena.
 */
void *schemas_memoize(const struct schemas *schemas, schema_memo *memo,
		      void *(*make)(struct arena *arena, const void *context), const void *context);

/* Returns text in `arena` that two values share only if they are equal as JSON. */
struct str value_key(struct arena *arena, const struct node *value);

#endif
