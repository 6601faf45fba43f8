/* The API versions that Kubernetes has stopped serving. */
#ifndef KUSTC_TOOLS_CHECK_REMOVED_APIS_H
#define KUSTC_TOOLS_CHECK_REMOVED_APIS_H

#include "kube/resource/resource.h"

/*
 * For a resource that has no schema: reports its API version and returns true if `version` of
 * Kubernetes, such as "v1.34.3", has removed it. "" is the newest built-in version.
 */
bool report_if_removed(struct diag *diag, const struct resource *resource, struct str version);

#endif
