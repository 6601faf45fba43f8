/* The field specs with which kustomize treats a custom workload as it treats a Deployment. */
#ifndef KUSTC_TOOLS_OPENAPI_CONFIGURATIONS_H
#define KUSTC_TOOLS_OPENAPI_CONFIGURATIONS_H

#include "kube/resource/field_spec.h"
#include "kube/schema/schemas.h"

/* The specs for the custom types, in the arena of `diag`. Warns of what it leaves out. */
struct spec_tables configurations_derive(struct diag *diag, const struct schemas *schemas);

/* A file for `configurations`, in `arena`. Returns "" if the tables are empty. */
struct str configurations_print(struct arena *arena, const struct spec_tables *tables);

#endif
