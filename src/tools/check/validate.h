/* Holding a resource against its schema, as an API server does under strict validation. */
#ifndef KUSTC_TOOLS_CHECK_VALIDATE_H
#define KUSTC_TOOLS_CHECK_VALIDATE_H

#include "kube/resource/resource.h"

/*
 * Adds a warning for each fault. The resource's scalars must be typed as they are printed; see
 * yaml/edit/convert.h. Returns false if `schemas` do not describe its kind. A gap is a missing
 * field, or a dummy such as `storage: FROM_OVERLAY` that has the right type but not the format.
 */
bool validate_resource(struct diag *diag, const struct schemas *schemas,
		       const struct resource *resource, bool allows_gaps);

#endif
