/* The API versions that Kubernetes has stopped serving. */
#ifndef KUSTC_TOOLS_VALIDATE_REMOVED_APIS_H
#define KUSTC_TOOLS_VALIDATE_REMOVED_APIS_H

#include "kube/resource/resource.h"

/*
 * For a resource that has no schema: reports its API version and returns true if `version` of
 * Kubernetes, such as "v1.34.3", has removed it. "" is the newest built-in version.
 */
bool report_if_removed(struct diag *diag, const struct resource *resource, struct str version);

bool is_removed_in_any_release(const struct resource_id *id);

/* The x of the version "v1.x.y". "" is the newest built-in version. */
int release_of(struct str version);

#endif
