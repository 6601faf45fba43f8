/* What validation needs to know of a schema, beyond the lookups of kube/schema/schemas.h. */
#ifndef KUSTC_KUBE_SCHEMA_DESCRIBE_H
#define KUSTC_KUBE_SCHEMA_DESCRIBE_H

#include "kube/schema/schemas.h"
#include "yaml/tree/node.h"

enum schema_type {
	SCHEMA_ANY, /* no type is given, or several are */
	SCHEMA_OBJECT,
	SCHEMA_ARRAY,
	SCHEMA_STRING,
	SCHEMA_INTEGER,
	SCHEMA_NUMBER,
	SCHEMA_BOOLEAN,
};

/* If several layers describe a value, each fact comes from the uppermost that states it. */
struct schema_facts {
	enum schema_type type;
	struct str format; /* such as "int32", "byte" or "date-time" */
	const struct str *required;
	size_t required_count;
	struct str list_type; /* "atomic", "set", "map" or "" */
	const struct str_list *list_keys; /* set if `list_type` is */
	bool int_or_string; /* an integer or a string, whatever `type` says */
	bool quantity; /* a number or a string, whatever `type` says */
	bool nullable;
	bool embedded_resource; /* apiVersion, kind and metadata are allowed, though not listed */
	bool keeps_unknown_fields; /* by the extension, or by `additionalProperties: true` */
	bool built_in; /* a built-in layer is among those that describe the value */
	bool whole_type; /* this is the root of a CRD's schema or of a JSON Schema */
	bool describes_other_fields; /* schema_field gives a schema for any name */
};

struct schema_facts schema_describe(const struct schema *schema);

/* Whether no user layer describes the value. */
bool schema_is_built_in_only(const struct schema *schema);

/*
 * The declared fields of an object, in byte order. Inside a CRD's pod spec, schema_field also finds
 * fields that only the built-in pod spec has; those do not count as declared.
 */
size_t schema_field_count(const struct schema *object);
struct str schema_field_name(const struct schema *object, size_t index);
bool schema_declares_field(const struct schema *object, struct str name);

/* Whether any layer gives the type's scope, as a CRD or a server's schema does. */
bool schemas_know_scope(const struct schemas *schemas, struct str api_version, struct str kind);

/*
 * Returns the user layers of `schemas` over one built-in version alone, so that what this version
 * has removed is unknown. A file of `openapi export` is never a layer of such a stack. An empty
 * `version` is the newest. Returns NULL after an error.
 */
const struct schemas *schemas_for_validation(const struct schemas *schemas, struct diag *diag,
					     struct located version);

/*
 * Returns a stack with the CRDs among `documents` added under the other user layers, or `schemas`
 * itself if there are none. A malformed CRD is skipped, since validation reports it separately.
 * Nothing is borrowed from the nodes. Returns NULL after an error.
 */
const struct schemas *schemas_add_crds(const struct schemas *schemas, struct diag *diag,
				       const struct node_list *documents);

/* The built-in Kubernetes versions, oldest first, such as "v1.21.2". The first is the default. */
size_t schemas_version_count(void);
struct str schemas_version_name(size_t version);

struct schema_type_name {
	struct str api_version, kind;
};

/*
 * Returns a stack with a JSON Schema file added under the other user layers, as the schema of
 * `type`. Nothing is borrowed from `file`. Returns NULL after an error.
 */
const struct schemas *schemas_add_json_schema(const struct schemas *schemas, struct diag *diag,
					      const struct source *file,
					      struct schema_type_name type);

#endif
