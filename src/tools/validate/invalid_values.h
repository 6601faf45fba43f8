/* The rule `invalid-value` for what an API server checks in its code; see kube/validation. */
#ifndef KUSTC_TOOLS_VALIDATE_INVALID_VALUES_H
#define KUSTC_TOOLS_VALIDATE_INVALID_VALUES_H

#include "kube/resource/resource.h"

/*
 * Adds a warning for each fault in the metadata of any resource, and in the rest of a built-in one.
 * Scalars must have their printed types. `version` is that of Kubernetes, such as "v1.34.3", or ""
 * for the newest. `allows_incomplete` is for a base, which may leave fields to its overlays.
 */
void report_invalid_values(struct diag *diag, const struct resource *resource, struct str version,
			   bool allows_incomplete);

#endif
