/* The rule `unknown-kind`: types that no cluster can have. */
#ifndef KUSTC_TOOLS_VALIDATE_UNKNOWN_KINDS_H
#define KUSTC_TOOLS_VALIDATE_UNKNOWN_KINDS_H

#include "kube/resource/resource.h"

/*
 * For a resource that has no schema and whose API was not removed: reports it and returns true if
 * it has no apiVersion, or if its kind or apiVersion is a slip for a built-in one.
 */
bool report_if_unknown_kind(struct diag *diag, const struct resource *resource);

#endif
