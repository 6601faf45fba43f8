/*
 * The schemas inside the program. schema/embed.c writes the tables during the build. They hold
 * offsets, not pointers, so they need no relocation and are paged in only when used.
 */
#ifndef KUSTC_KUBE_SCHEMA_BUILTIN_H
#define KUSTC_KUBE_SCHEMA_BUILTIN_H

#include "kube/schema/layer.h"

/* In the order of BUILTIN_SCHEMAS in schema/rules.mk: Kubernetes versions first, old to new. */
enum builtin_id {
	BUILTIN_V1_21,
	BUILTIN_V1_34,
	BUILTIN_KUSTOMIZATION,
	BUILTIN_COUNT,
	BUILTIN_DEFAULT = BUILTIN_V1_21,
	BUILTIN_NEWEST = BUILTIN_V1_34,
};

struct builtin_span {
	uint32_t offset, len;
};

struct builtin_definition {
	struct builtin_span name, encoded; /* in builtin_bytes */
};

struct builtin_type {
	struct builtin_span api_version, kind; /* in builtin_names */
	struct builtin_span definition; /* its name, in builtin_bytes; empty if there is none */
	uint32_t scope; /* enum scope */
};

struct builtin_schema {
	struct builtin_span name; /* in builtin_names: the file's name without its extension */
	struct builtin_span document; /* in builtin_bytes */
	struct builtin_span definitions; /* in builtin_definitions, sorted by name */
	struct builtin_span types; /* in builtin_types, sorted by kind and then API version */
};

extern const struct builtin_schema builtin_schemas[BUILTIN_COUNT];
extern const struct builtin_type builtin_types[];
extern const struct builtin_definition builtin_definitions[];
extern const char builtin_names[];
extern const char builtin_bytes[];

static inline struct str builtin_name_at(struct builtin_span span)
{
	return (struct str){builtin_names + span.offset, span.len};
}

static inline struct str builtin_bytes_at(struct builtin_span span)
{
	return (struct str){builtin_bytes + span.offset, span.len};
}

/* Each is a binary search that decodes nothing, and returns NULL if there is no such row. */
const struct builtin_type *builtin_find_type(enum builtin_id id, struct schema_type_name name);
const struct builtin_definition *builtin_find_definition(enum builtin_id id, struct str name);

#endif
