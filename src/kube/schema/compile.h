/* Writes schemas as one trimmed protobuf document. docs/schemas.md describes the format. */
#ifndef KUSTC_KUBE_SCHEMA_COMPILE_H
#define KUSTC_KUBE_SCHEMA_COMPILE_H

#include "kube/schema/layer.h"

struct layer_list {
	ARRAY_MEMBERS(struct layer *);
};

/*
 * A document in `arena` that means what `layers` do, the first uppermost. The bytes depend on
 * neither the format of a layer's file nor the order within it. Every definition gets decoded.
 */
struct str compile_layers(struct arena *arena, const struct layer_list *layers);

#endif
