/*
 * A field table describes a C type for settings: for a struct, which YAML field goes to which
 * member. The same tables drive decoding and encoding. They mirror the JSON tags of kustomize's Go
 * types.
 */
#ifndef KUSTC_YAML_UNMARSHAL_FIELD_TABLE_H
#define KUSTC_YAML_UNMARSHAL_FIELD_TABLE_H

#include "base/core/memory.h"
#include "base/core/str.h"

enum value_kind {
	VALUE_STRING, /* struct located */
	VALUE_TEXT, /* struct str */
	VALUE_BOOL,
	VALUE_INT, /* int64_t */
	VALUE_PAIRS, /* struct pairs */
	VALUE_TREE, /* const struct node *, a map of anything */
	VALUE_STRUCT,
};

/* How a member holds the type that its `table` describes. */
enum holding {
	HOLDS_VALUE,
	HOLDS_POINTER,
	HOLDS_LIST,
	HOLDS_EMBEDDED, /* a struct whose fields are written among those of its owner */
};

enum member_flags {
	/* In Go the field is in an embedded struct, so no number under it becomes a string. */
	MEMBER_PROMOTED = 1 << 0,
	MEMBER_ALWAYS_WRITTEN = 1 << 1, /* encoded even when it is empty */
	MEMBER_NO_NULL_ITEMS = 1 << 2, /* a null item is refused: it crashes kustomize */
};

struct member {
	struct str name; /* "" if embedded */
	const struct field_table *table;
	uint16_t offset;
	uint8_t holding; /* enum holding */
	uint8_t flags;
};

/* Advice for a field that people expect but that does not exist. Arrays of it end with {0}. */
struct mistaken_field {
	const char *name, *hint;
};

struct field_table {
	enum value_kind kind;
	size_t size;
	const struct member *members;
	size_t member_count;
	bool has_pos;
	size_t pos_offset;
	const struct mistaken_field *mistaken_fields;
};

/* Any array of base/core/array.h, with its item type erased. Copy it in and out with memcpy. */
struct any_list {
	ARRAY_MEMBERS(char);
};

/* Each gives the first initialisers of a `struct member`; flags may follow. */
#define VALUE_MEMBER(name, type, member, table) \
	STR_INIT(name), &(table), offsetof(type, member), HOLDS_VALUE
#define POINTER_MEMBER(name, type, member, table) \
	STR_INIT(name), &(table), offsetof(type, member), HOLDS_POINTER
#define LIST_MEMBER(name, type, member, table) \
	STR_INIT(name), &(table), offsetof(type, member), HOLDS_LIST
#define EMBEDDED_MEMBER(offset, table) STR_INIT(""), &(table), (offset), HOLDS_EMBEDDED
#define STRING_MEMBER(name, type, member) VALUE_MEMBER(name, type, member, as_string)
#define STRINGS_MEMBER(name, type, member) LIST_MEMBER(name, type, member, as_string)
#define BOOL_MEMBER(name, type, member) VALUE_MEMBER(name, type, member, as_bool)
#define PAIRS_MEMBER(name, type, member) VALUE_MEMBER(name, type, member, as_pairs)

/* Each starts a `struct field_table`. With the second, the struct's `pos` is filled in too. */
#define STRUCT_TABLE(type, members) VALUE_STRUCT, sizeof(type), (members), COUNT_OF(members)
#define STRUCT_TABLE_WITH_POS(type, members) STRUCT_TABLE(type, members), true, offsetof(type, pos)

/* The tables of the kinds other than VALUE_STRUCT. */
extern const struct field_table as_string, as_text, as_bool, as_int, as_pairs, as_tree;

#endif
