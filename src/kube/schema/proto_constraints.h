/* The constraints of a schema in protobuf, in the fields in which an API server sends them. */
#ifndef KUSTC_KUBE_SCHEMA_PROTO_CONSTRAINTS_H
#define KUSTC_KUBE_SCHEMA_PROTO_CONSTRAINTS_H

#include "kube/schema/declared_schema.h"
#include "openapi.pb-c.h"

/* Returns the text of constraint_text.h in the reader's arena, or "". */
struct str proto_constraints_read(const struct schema_reader *reader, struct arena *scratch,
				  const Openapi__Schema *schema);

#endif
