/*
 * Descriptions of the settings structs: which YAML field goes to which member. The same tables
 * drive decoding and encoding. They mirror the JSON tags of kustomize's Go types.
 */
#ifndef KUSTC_YAML_UNMARSHAL_FIELD_TABLE_H
#define KUSTC_YAML_UNMARSHAL_FIELD_TABLE_H

#include "base/core/memory.h"
#include "base/core/str.h"

enum shape_kind {
	SHAPE_STRING, /* struct located */
	SHAPE_TEXT, /* struct str */
	SHAPE_BOOL,
	SHAPE_INT, /* int64_t */
	SHAPE_PAIRS, /* struct pairs */
	SHAPE_TREE, /* const struct node *, a map of anything */
	SHAPE_STRUCT,
};

/* How a member holds values of its shape. */
enum holding {
	HOLDS_VALUE,
	HOLDS_POINTER,
	HOLDS_LIST,
	HOLDS_EMBEDDED, /* a struct whose fields are written among those of its owner */
};

enum member_flags {
	/* Comes from an embedded struct in Go, so numbers under it are never taken as strings. */
	MEMBER_PROMOTED = 1 << 0,
	MEMBER_ALWAYS_WRITTEN = 1 << 1, /* even when empty */
	MEMBER_NO_NULL_ITEMS = 1 << 2, /* kustomize crashes on one */
};

struct member {
	struct str name; /* "" if embedded */
	const struct shape *shape;
	uint16_t offset;
	uint8_t holding; /* enum holding */
	uint8_t flags;
};

/* Advice for a field that people expect but that does not exist. A table ends with {0}. */
struct confusion {
	const char *name, *hint;
};

struct shape {
	enum shape_kind kind;
	size_t size;
	const struct member *members;
	size_t member_count;
	bool has_pos;
	size_t pos_offset;
	const struct confusion *confusions;
};

/* Any array of base/core/array.h, with its item type erased. Copy it in and out with memcpy. */
struct any_list {
	ARRAY_MEMBERS(char);
};

/* The start of a `struct member`; flags may follow. */
#define VALUE_MEMBER(name, type, member, shape) \
	STR_INIT(name), &(shape), offsetof(type, member), HOLDS_VALUE
#define POINTER_MEMBER(name, type, member, shape) \
	STR_INIT(name), &(shape), offsetof(type, member), HOLDS_POINTER
#define LIST_MEMBER(name, type, member, shape) \
	STR_INIT(name), &(shape), offsetof(type, member), HOLDS_LIST
#define EMBEDDED_MEMBER(offset, shape) STR_INIT(""), &(shape), (offset), HOLDS_EMBEDDED
#define STRING_MEMBER(name, type, member) VALUE_MEMBER(name, type, member, string_shape)
#define STRINGS_MEMBER(name, type, member) LIST_MEMBER(name, type, member, string_shape)
#define BOOL_MEMBER(name, type, member) VALUE_MEMBER(name, type, member, bool_shape)
#define PAIRS_MEMBER(name, type, member) VALUE_MEMBER(name, type, member, pairs_shape)

/* The start of a `struct shape`. The second is for a struct that has a `pos`. */
#define STRUCT_SHAPE(type, table) SHAPE_STRUCT, sizeof(type), (table), COUNT_OF(table)
#define PLACED_SHAPE(type, table) STRUCT_SHAPE(type, table), true, offsetof(type, pos)

extern const struct shape string_shape, text_shape, bool_shape, int_shape, pairs_shape, tree_shape;

#endif
