/* A JSON Schema file that describes one type, as in the catalogues that kubeconform reads. */
#ifndef KUSTC_KUBE_SCHEMA_JSON_SCHEMA_H
#define KUSTC_KUBE_SCHEMA_JSON_SCHEMA_H

#include "kube/schema/layer.h"

/* Adds the schema in `file` to `layer` as that of `type`. All memory comes from its arena. */
bool json_schema_read(struct layer *layer, struct diag *diag, const struct source *file,
		      struct schema_type_name type);

#endif
