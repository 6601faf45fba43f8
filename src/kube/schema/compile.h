/* Writes schemas as one trimmed document. docs/schemas.md describes the format. */
#ifndef KUSTC_KUBE_SCHEMA_COMPILE_H
#define KUSTC_KUBE_SCHEMA_COMPILE_H

#include "base/core/buf.h"
#include "kube/schema/layer.h"

/* These go into `info`, so that a later release can tell which format a file has. */
#define FORMAT_TITLE "kustc"
#define FORMAT_VERSION "3"

struct layer_list {
	ARRAY_MEMBERS(struct layer *);
};

/*
 * Returns a document in `arena` that is equivalent to `layers`, of which the first is uppermost.
 * The bytes do not depend on the format of a layer's file or on the order within it. This decodes
 * every definition.
 */
struct str compile_layers(struct arena *arena, const struct layer_list *layers);

/*
 * Like compile_layers, in JSON with a line for each definition and each path. JSON cannot repeat a
 * name, so no two definitions may have the same one.
 */
struct str compile_layers_json(struct arena *arena, const struct layer_list *layers,
			       const char *title, const char *version);

/* Appends one schema as compact JSON. Equal schemas give equal text. */
void declared_schema_print(struct buf *out, const struct declared_schema *declared);

/* The rest is shared by the two writers. */

struct group_version {
	struct str group, version;
};

struct group_version split_api_version(struct str api_version);

/* A document states the scope of a type by its paths, so each type gets a made-up one. */
struct scope_path {
	struct str path;
	struct schema_type_name type;
};

struct scope_paths {
	ARRAY_MEMBERS(struct scope_path);
};

/* Lists the paths, in byte order, for the types whose scope some layer knows. */
struct scope_paths list_scope_paths(struct arena *arena, const struct layer_list *layers);

#endif
