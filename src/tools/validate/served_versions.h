/* The part of the rule `unknown-kind` that concerns custom resources. */
#ifndef KUSTC_TOOLS_VALIDATE_SERVED_VERSIONS_H
#define KUSTC_TOOLS_VALIDATE_SERVED_VERSIONS_H

#include "kube/resource/resource.h"

/* Reports `resource` and returns true if `crd`, which defines its kind, does not serve its version.
 */
bool report_if_not_served(struct diag *diag, const struct resource *resource,
			  const struct resource *crd);

#endif
