/* The fast way into an OpenAPI v2 document in JSON, which for a cluster is megabytes long. */
#ifndef KUSTC_KUBE_SCHEMA_OPENAPI_JSON_H
#define KUSTC_KUBE_SCHEMA_OPENAPI_JSON_H

#include "kube/schema/layer.h"

/*
 * Finds the definitions and the scopes, and decodes no definition. False for anything faulty or
 * unusual, which the caller then reads in full; `layer` may be partly filled by then.
 */
bool openapi_json_index(struct layer *layer, struct arena *scratch, struct str text);

/* One definition that the index has found. NULL if it does not decode. */
struct schema_shape *openapi_json_decode(struct shape_reader *reader, struct arena *scratch,
					 struct str encoded);

#endif
