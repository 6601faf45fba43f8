/* Schemas as one document with which kustomize itself merges as kustc does. */
#ifndef KUSTC_TOOLS_OPENAPI_EXPORT_H
#define KUSTC_TOOLS_OPENAPI_EXPORT_H

#include "kube/schema/schemas.h"

/*
 * Sets `*json` to the document, in the arena of `diag`, and warns of what it cannot express. The
 * bytes depend only on what the schemas say. Returns false after an error.
 */
bool openapi_export(struct diag *diag, const struct schemas *schemas, struct str *json);

#endif
