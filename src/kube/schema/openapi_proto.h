/* Reading an OpenAPI v2 document as an API server sends it in protobuf. See proto/openapi.proto. */
#ifndef KUSTC_KUBE_SCHEMA_OPENAPI_PROTO_H
#define KUSTC_KUBE_SCHEMA_OPENAPI_PROTO_H

#include "kube/schema/layer.h"

/* Whether `bytes` is a whole document: all of it decodes, and it has definitions. */
bool openapi_proto_verify(struct str bytes);

/* Finds the definitions and the scopes, and decodes no definition. False unless it verifies. */
bool openapi_proto_index(struct layer *layer, struct arena *scratch, struct str bytes);

/* One definition of a verified document. NULL if it does not decode. */
struct schema_shape *openapi_proto_decode(struct shape_reader *reader, struct arena *scratch,
					  struct str encoded);

#endif
