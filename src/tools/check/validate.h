/* Validating a resource against its schema, as an API server does under strict validation. */
#ifndef KUSTC_TOOLS_CHECK_VALIDATE_H
#define KUSTC_TOOLS_CHECK_VALIDATE_H

#include "kube/resource/resource.h"

/*
 * Adds a warning for each fault, or returns false if `schemas` do not describe the kind. Scalars
 * must have their printed types; see yaml/edit/convert.h. `allows_incomplete` permits missing
 * fields, and dummies of the right type but the wrong format, as in `storage: FROM_OVERLAY`.
 */
bool validate_resource(struct diag *diag, const struct schemas *schemas,
		       const struct resource *resource, bool allows_incomplete);

#endif
