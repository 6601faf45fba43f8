/* Writes schemas as one trimmed protobuf document. docs/schemas.md describes the format. */
#ifndef KUSTC_KUBE_SCHEMA_COMPILE_H
#define KUSTC_KUBE_SCHEMA_COMPILE_H

#include "kube/schema/layer.h"

struct layer_list {
	ARRAY_MEMBERS(struct layer *);
};

/*
 * Returns a document in `arena` that is equivalent to `layers`, of which the first is uppermost.
 * The bytes do not depend on the format of a layer's file or on the order within it. This decodes
 * every definition.
 */
struct str compile_layers(struct arena *arena, const struct layer_list *layers);

#endif
