/* Validating a resource against its schema, as an API server does under strict validation. */
#ifndef KUSTC_TOOLS_VALIDATE_VALIDATE_H
#define KUSTC_TOOLS_VALIDATE_VALIDATE_H

#include "kube/resource/resource.h"

/*
 * Adds a finding for each fault, or returns false if `schemas` do not describe the kind. Scalars
 * must have their printed types; see printed_types.h. `allows_incomplete` permits missing fields,
 * and any dummy of the right type, as in `storage: FROM_OVERLAY`. Each CEL rule that applies to a
 * value but is not evaluated adds one to `*skipped_rules`. `earlier` is the tree that the
 * resource updates, for rules on `oldSelf`, or NULL if it is created.
 */
bool validate_against_schema(struct diag *diag, const struct schemas *schemas,
			     const struct resource *resource, const struct node *earlier,
			     bool allows_incomplete, size_t *skipped_rules);

#endif
