/* Reading an OpenAPI v2 document as an API server sends it in protobuf. See proto/openapi.proto. */
#ifndef KUSTC_KUBE_SCHEMA_OPENAPI_PROTO_H
#define KUSTC_KUBE_SCHEMA_OPENAPI_PROTO_H

#include "kube/schema/layer.h"

/* Whether `bytes` is a whole document: all of it decodes, and it has definitions. */
bool openapi_proto_verify(struct str bytes);

/* Verifies `bytes`, then finds the definitions and the scopes. It decodes no definition. */
bool openapi_proto_index(struct layer *layer, struct arena *scratch, struct str bytes);

/* Decodes one definition of a verified document. Returns NULL if protobuf-c refuses it. */
struct declared_schema *openapi_proto_decode(struct schema_reader *reader, struct arena *scratch,
					     struct str encoded);

#endif
