/* Reading an OpenAPI v2 document as an API server sends it in protobuf. See proto/openapi.proto. */
#ifndef KUSTC_KUBE_SCHEMA_OPENAPI_PROTO_H
#define KUSTC_KUBE_SCHEMA_OPENAPI_PROTO_H

#include "kube/schema/layer.h"

/* Whether `bytes` is a whole document: all of it decodes, and it has definitions. */
bool openapi_proto_verify(struct str bytes);

/* The same for one definition. */
bool openapi_proto_verify_definition(struct str encoded);

enum { CHECKSUM_BYTES = 16 };

/* Fills in the checksum of a packed document, which has room for it in its `info`. */
void openapi_proto_set_checksum(char *document, size_t len);

/*
 * Finds the definitions and the scopes, and decodes no definition. A document with a checksum is
 * held to that, which takes a twentieth of the work of verifying it. Any other is verified.
 */
bool openapi_proto_index(struct layer *layer, struct arena *scratch, struct str bytes);

/* Decodes one definition, which must have been verified. Returns NULL if protobuf-c refuses it. */
struct declared_schema *openapi_proto_decode(struct schema_reader *reader, struct arena *scratch,
					     struct str encoded);

#endif
