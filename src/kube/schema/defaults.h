/* A resource as an API server sees it when it starts to validate. */
#ifndef KUSTC_KUBE_SCHEMA_DEFAULTS_H
#define KUSTC_KUBE_SCHEMA_DEFAULTS_H

#include "kube/schema/describe.h"

/*
 * Returns `value` with the defaults of its schema filled in, and without the null fields that are
 * not nullable. `value` does not change: the result is in the arena of `diag`, and shares each node
 * that is the same. See node_is_default in constraints.h.
 */
const struct node *schema_apply_defaults(const struct schemas *schemas, struct diag *diag,
					 const struct schema *schema, const struct node *value);

#endif
