/* Indexes an OpenAPI v2 document in JSON without building its tree. A cluster's has megabytes. */
#ifndef KUSTC_KUBE_SCHEMA_OPENAPI_JSON_H
#define KUSTC_KUBE_SCHEMA_OPENAPI_JSON_H

#include "kube/schema/layer.h"

/*
 * Finds the definitions and the scopes, and decodes no definition. Returns false for a malformed or
 * unusual document, which the caller then reads in full; `layer` may be partly filled by then.
 */
bool openapi_json_index(struct layer *layer, struct arena *scratch, struct str text);

/* Decodes the JSON text of one schema. Returns NULL if it is empty or malformed. */
struct declared_schema *openapi_json_decode(struct schema_reader *reader, struct arena *scratch,
					    struct str encoded);

#endif
