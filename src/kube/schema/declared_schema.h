/*
 * A schema as one file declares it: trimmed to what kustc uses, with references not yet
 * followed. A finished shape never changes.
 */
#ifndef KUSTC_KUBE_SCHEMA_DECLARED_SCHEMA_H
#define KUSTC_KUBE_SCHEMA_DECLARED_SCHEMA_H

#include "kube/schema/describe.h"
#include "yaml/tree/node.h"

/* Schemas within schemas. protobuf-c recurses without a limit of its own. */
enum { LIMIT_SHAPE_NESTING = 200 };

#define DEFINITIONS_POINTER "#/definitions/"

#define EXTENSION_TYPES "x-kubernetes-group-version-kind"
#define EXTENSION_STRATEGY "x-kubernetes-patch-strategy"
#define EXTENSION_MERGE_KEY "x-kubernetes-patch-merge-key"
#define EXTENSION_LIST_TYPE "x-kubernetes-list-type"
#define EXTENSION_MAP_KEYS "x-kubernetes-list-map-keys"

/* Extensions that are true or false. Each is a bit of `shape.marks`. */
enum shape_mark {
	MARK_EMBEDDED_RESOURCE,
	MARK_INT_OR_STRING,
	MARK_KEEPS_UNKNOWN_FIELDS,
	MARK_NULLABLE,
	MARK_POD_SPEC, /* kustc's own: lists without keys take those of the built-in pod spec */
	MARK_COUNT,
};

/* The list and patch extensions. */
struct list_traits {
	struct str strategy, merge_key, list_type;
	struct str_list map_keys;
	bool has_map_keys; /* even an empty list of them hides `merge_key` */
};

struct property {
	struct str name;
	const struct schema_shape *shape;
};

struct schema_shape {
	struct str ref; /* if set, the rest does not count */
	struct str format;
	const struct property *properties; /* in byte order, each name once */
	const struct str *required;
	const struct schema_shape *items, *other_fields;
	struct list_traits *list; /* NULL if there are none */
	uint32_t property_count, required_count;
	uint32_t ref_offset; /* in a text file */
	uint8_t type; /* enum schema_type */
	uint8_t marks;
};

static inline bool shape_has_mark(const struct schema_shape *shape, enum shape_mark mark)
{
	return shape->marks & (1U << mark);
}

struct str shape_mark_name(enum shape_mark mark);
struct str shape_type_name(enum schema_type type);

/* SCHEMA_ANY for a name that is no type. */
enum schema_type shape_type_named(struct str name);

/* Each returns NULL if there is none. `object` may be NULL. */
const struct schema_shape *shape_property(const struct schema_shape *object, struct str name);
const struct property *properties_find(const struct property *properties, size_t count,
				       struct str name);

/* Sorts in place, keeps the last of each name and returns how many are left. */
size_t properties_sort(struct property *properties, size_t count);

/* What a keyword must hold, besides null. */
enum keyword_value {
	HOLDS_ANYTHING,
	HOLDS_STRING,
	HOLDS_STRINGS,
	HOLDS_STRING_OR_STRINGS,
	HOLDS_SCHEMA, /* or a bool or a list, which say nothing that kustc uses */
	HOLDS_NAMED_SCHEMAS,
};

enum keyword_value shape_keyword_value(struct str keyword);

struct shape_reader {
	struct arena *arena; /* owns the shapes, which borrow nothing from the nodes */
	struct diag *diag;
	uint32_t base_offset; /* of the text that the nodes were read from, in its file */
	bool in_crd; /* a list of type `map` merges, and pod specs are recognised */
	bool keeps_unknown_fields; /* every object does, as under a v1beta1 CRD */
	unsigned depth;
};

/* NULL after an error. */
struct schema_shape *shape_read(struct shape_reader *reader, const struct node *schema);

/* Takes in one keyword. One that kustc does not use is ignored. */
bool shape_read_keyword(struct shape_reader *reader, struct schema_shape *shape, struct str keyword,
			const struct node *value);

#endif
