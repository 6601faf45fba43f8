/* A set of secret values, to be recognised by their text wherever else they turn up. */
#ifndef KUSTC_KUBE_SECRET_VALUES_H
#define KUSTC_KUBE_SECRET_VALUES_H

#include "base/core/map.h"
#include "kube/secret/ranges.h"
#include "yaml/tree/node.h"

/* Set `arena` and zero the rest. The set borrows the texts of the trees that it is given. */
struct secret_values {
	struct arena *arena;
	struct map by_head; /* the first bytes of a value, up to a limit, to the whole value */
	struct map lengths; /* the first few bytes of a value, to the lengths of such heads */
	bool first_bytes[256];
};

/* Adds `value` as it is, in base64, and decoded from base64. */
void secret_values_add(struct secret_values *values, struct str value);

/*
 * Adds the passwords, tokens and keys of the Secrets in the resource `root`. A Secret also holds
 * values such as `postgres` or `us-east-1`. These are left out, as they rightly stand elsewhere.
 */
void secret_values_add_credentials(struct secret_values *values, const struct node *root);

/* Adds each place where `text` holds a value. A very short value counts only as the whole text. */
void secret_values_find(const struct secret_values *values, struct text_ranges *ranges,
			struct str text);

#endif
