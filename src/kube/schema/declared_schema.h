/*
 * A schema as one file declares it: trimmed to what kustc uses, with references not yet followed.
 * It never changes once it has been read.
 */
#ifndef KUSTC_KUBE_SCHEMA_DECLARED_SCHEMA_H
#define KUSTC_KUBE_SCHEMA_DECLARED_SCHEMA_H

#include "kube/schema/describe.h"
#include "yaml/tree/node.h"

/* How deeply schemas may nest. protobuf-c recurses without a limit of its own. */
enum { LIMIT_SCHEMA_NESTING = 200 };

#define DEFINITIONS_POINTER "#/definitions/"

#define EXTENSION_TYPES "x-kubernetes-group-version-kind"
#define EXTENSION_STRATEGY "x-kubernetes-patch-strategy"
#define EXTENSION_MERGE_KEY "x-kubernetes-patch-merge-key"
#define EXTENSION_LIST_TYPE "x-kubernetes-list-type"
#define EXTENSION_MAP_KEYS "x-kubernetes-list-map-keys"
#define EXTENSION_VALIDATIONS "x-kubernetes-validations"

/* The extensions that are true or false. Each is a bit of `declared_schema.marks`. */
enum schema_mark {
	MARK_EMBEDDED_RESOURCE,
	MARK_INT_OR_STRING,
	MARK_KEEPS_UNKNOWN_FIELDS,
	MARK_NULLABLE,
	MARK_POD_SPEC, /* kustc's own: lists without keys take those of the built-in pod spec */
	MARK_WHOLE_TYPE, /* kustc's own: the root of a CRD's schema or of a JSON Schema */
	MARK_COUNT,
};

/* The extensions that say how a list is keyed and patched. */
struct list_traits {
	struct str strategy, merge_key, list_type;
	struct str_list map_keys;
	bool has_map_keys; /* even an empty `map_keys` overrides `merge_key` */
};

struct property {
	struct str name;
	const struct declared_schema *declared;
};

struct declared_schema {
	struct str ref; /* if this is set, the other members are ignored */
	struct str format;
	struct str constraints; /* see constraint_text.h */
	const struct property *properties; /* in byte order, each name once */
	const struct str *required;
	const struct declared_schema *items, *other_fields;
	struct list_traits *list; /* NULL if the schema has none of those extensions */
	uint32_t property_count, required_count;
	uint32_t ref_offset; /* where the $ref stands, if the file is text */
	uint8_t type; /* enum schema_type */
	uint8_t marks;
};

static inline bool declared_schema_has_mark(const struct declared_schema *schema,
					    enum schema_mark mark)
{
	return schema->marks & (1U << mark);
}

/* How a file spells each enum schema_mark and each enum schema_type. */
extern const char schema_mark_names[MARK_COUNT][40], schema_type_names[][8];

/* Returns SCHEMA_ANY if `name` is not the name of a type. */
enum schema_type schema_type_from_name(struct str name);

/* Each returns NULL if no property has that name. `object` may be NULL. */
const struct declared_schema *declared_schema_property(const struct declared_schema *object,
						       struct str name);
const struct property *properties_find(const struct property *properties, size_t count,
				       struct str name);

/* Sorts by name in place, keeps the last property of each name and returns how many are left. */
size_t properties_sort(struct property *properties, size_t count);

/* What the value of a keyword must be. Null is always allowed. */
enum keyword_value {
	EXPECTS_ANYTHING,
	EXPECTS_STRING,
	EXPECTS_STRINGS,
	EXPECTS_STRING_OR_STRINGS,
	EXPECTS_SCHEMA, /* a bool or a list is also accepted, and ignored */
	EXPECTS_NAMED_SCHEMAS,
};

enum keyword_value keyword_value_of(struct str keyword);

struct schema_reader {
	struct arena *arena; /* owns the schemas, which borrow nothing from the nodes */
	struct diag *diag;
	uint32_t base_offset; /* where the text of the nodes starts in its file */
	bool in_crd; /* a list of type `map` merges, and pod specs are recognised */
	bool keeps_unknown_fields; /* every object keeps them, as under a v1beta1 CRD */
	bool omits_defaults; /* as the layer does */
	unsigned depth;
};

/* Reads the schema that `node` spells out. Returns NULL after an error. */
struct declared_schema *declared_schema_read(struct schema_reader *reader, const struct node *node);

/* Reads one keyword into `schema`. Constraints and unknown keywords are ignored. */
bool declared_schema_read_keyword(struct schema_reader *reader, struct declared_schema *schema,
				  struct str keyword, const struct node *value);

#endif
