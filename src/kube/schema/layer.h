/*
 * The index of one schema file: its definitions by name, and its types. The definitions of a JSON
 * or protobuf document stay encoded until they are asked for.
 */
#ifndef KUSTC_KUBE_SCHEMA_LAYER_H
#define KUSTC_KUBE_SCHEMA_LAYER_H

#include "base/core/map.h"
#include "kube/schema/declared_schema.h"

enum scope { SCOPE_UNKNOWN, SCOPE_NAMESPACED, SCOPE_CLUSTER };

/* A type is namespaced if one of its API paths contains this. */
#define NAMESPACED_PATH "namespaces/{namespace}"

/* The `info.title` of the document that an API server publishes. */
#define SERVER_TITLE "Kubernetes"

/* The `info.title` of the document that `openapi export` writes. */
#define EXPORT_TITLE "kustc export"

enum encoding { ENCODING_JSON, ENCODING_PROTOBUF };

/* Says that a definition describes a type. */
struct binding {
	const struct layer_type *type;
	struct definition *definition;
	const struct binding *next_of_definition;
	const struct binding *earlier_of_type;
};

struct definition {
	struct str name;
	struct str alias; /* its own $ref, if any; cycles are found from this without decoding */
	struct str encoded;
	const struct declared_schema *declared; /* NULL until decoded */
	const struct binding *bindings;
	struct definition *earlier; /* one of the same name in this file, which this overrides */
	uint32_t offset; /* where it starts, if the file is text */
};

struct layer_type {
	struct schema_type_name name;
	enum scope scope;
	const struct binding *latest;
};

/* Set `arena` and zero the rest for an empty layer. */
struct layer {
	struct arena *arena; /* owns the index and the decoded schemas */
	struct str text; /* borrowed */
	enum encoding encoding;
	bool omits_defaults; /* it is from an API server, which publishes rules but no defaults */
	bool has_checksum; /* so it is undamaged, but its definitions have not been verified */
	bool is_export; /* it has only what merges need, so validation leaves it out */
	bool is_manifests; /* it does not start with an OpenAPI document, but holds CRDs */
	ARRAY_OF(struct definition *) definitions;
	ARRAY_OF(struct layer_type *) types;
	struct map by_name; /* from a name to the latest definition that has it */
	struct map by_api_version; /* from an API version to a map from kinds to types */
};

/* Fills an empty layer from a file. The format is detected from the file's content. */
bool layer_read(struct layer *layer, struct diag *diag, const struct source *file);

/* Each returns NULL if there is none. Any thread may call them once the layer is read. */
struct definition *layer_find_definition(const struct layer *layer, struct str name);
const struct layer_type *layer_find_type(const struct layer *layer, struct schema_type_name name);

/* Decodes on the first call and resets `scratch`. A malformed definition gives an empty schema. */
const struct declared_schema *layer_decode(struct layer *layer, struct definition *definition,
					   struct arena *scratch);

/* These are for each format's reader. Only the `name` of a definition is borrowed. */
struct definition *layer_add_definition(struct layer *layer, struct str name);
struct layer_type *layer_add_type(struct layer *layer, struct schema_type_name name);
void layer_bind(struct layer *layer, struct definition *definition, struct layer_type *type);

/* Records what the `info.title` of an OpenAPI document says of its source. */
void layer_set_title(struct layer *layer, struct str title);

/* Each takes the value of an x-kubernetes-group-version-kind, and ignores a malformed one. */
void layer_bind_types(struct layer *layer, struct definition *definition, const struct node *types);
void layer_add_path(struct layer *layer, struct str path, const struct node *type_of_get);

#endif
