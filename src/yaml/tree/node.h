/*
 * The document tree. Nodes live in an arena and borrow their text, which never changes. Functions
 * that inspect a node accept NULL, meaning absent, unless they say otherwise. Changes to a tree
 * that will be printed go through yaml/edit/edit.h.
 */
#ifndef KUSTC_YAML_TREE_NODE_H
#define KUSTC_YAML_TREE_NODE_H

#include "base/diag/source.h"

enum node_kind { NODE_SCALAR, NODE_MAP, NODE_LIST };

/* Readers resolve the tag of every scalar. A later write may leave it at odds with the text. */
enum node_tag {
	TAG_NONE, /* a collection, or a new scalar that printing types by its text and style */
	TAG_STR,
	TAG_NULL,
	TAG_BOOL,
	TAG_INT,
	TAG_FLOAT,
	TAG_TIME,
	TAG_BINARY,
	TAG_MERGE, /* a plain `<<` */
	TAG_OTHER, /* an explicit tag that is none of these */
};

/* Style shows in the output, because kustomize prints and re-reads a resource on the way out. */
enum node_style {
	STYLE_PLAIN, /* or a block collection */
	STYLE_SINGLE,
	STYLE_DOUBLE,
	STYLE_LITERAL,
	STYLE_FOLDED,
	STYLE_FLOW,
};

/*
 * Two values of `layout_index` are no index. LAYOUT_NONE is for a node that a step made, which has
 * no layout in kustomize either. LAYOUT_UNKNOWN rules out a name hash; see hash_layout.h.
 */
enum { LAYOUT_BITS = 13, LAYOUT_NONE = 0, LAYOUT_UNKNOWN = (1 << LAYOUT_BITS) - 1 };

struct node {
	unsigned kind : 2;
	unsigned tag : 4;
	unsigned style : 3;
	unsigned tagged : 1; /* the tag was written out; this is copied along with the style */
	unsigned shared : 1; /* linked into several maps of one resource, as labels are */
	unsigned ends_in_comment : 1; /* a root whose last line starts with `#` */
	unsigned schema_comment : 1; /* carries a comment that starts with `{` */
	unsigned converted : 1; /* has been through JSON, which has no comments */
	unsigned room_log2 : 5; /* private: the capacity is 2^this, or `len` if this is 0 */
	unsigned layout_index : LAYOUT_BITS; /* private to yaml/edit and yaml/layout */
	uint32_t len; /* bytes of text, fields or items */
	union {
		const char *text;
		struct field *fields; /* in order, duplicates included */
		struct node **items;
	};
	const struct source *source; /* with `offset`: where the value was written */
	uint32_t offset;
	uint32_t writer; /* the id of the step that last wrote it; 0 as read */
};

struct field {
	struct node key;
	struct node *value; /* never NULL */
};

struct node_list {
	ARRAY_MEMBERS(struct node *);
};

static inline bool node_is_scalar(const struct node *node)
{
	return node && node->kind == NODE_SCALAR;
}

static inline bool node_is_map(const struct node *node)
{
	return node && node->kind == NODE_MAP;
}

static inline bool node_is_list(const struct node *node)
{
	return node && node->kind == NODE_LIST;
}

/* An absent node counts as null. */
static inline bool node_is_null(const struct node *node)
{
	return !node || node->tag == TAG_NULL;
}

/* Whether the node is absent, null, {} or []. */
static inline bool node_is_empty(const struct node *node)
{
	return node_is_null(node) || (node->kind != NODE_SCALAR && !node->len);
}

/* A scalar that a step made without a tag counts as a string. */
static inline bool node_is_string(const struct node *node)
{
	return node_is_scalar(node) && (node->tag == TAG_STR || node->tag == TAG_NONE);
}

static inline bool node_is_number(const struct node *node)
{
	return node && (node->tag == TAG_INT || node->tag == TAG_FLOAT);
}

/* The text of a scalar as written, "null" included; "" for anything else. */
static inline struct str node_text(const struct node *node)
{
	return node_is_scalar(node) ? (struct str){node->text, node->len} : STR("");
}

/* Like node_text, but a null gives "". */
static inline struct str node_value(const struct node *node)
{
	return node_is_null(node) ? STR("") : node_text(node);
}

static inline struct pos node_pos(const struct node *node)
{
	return node ? (struct pos){node->source, node->offset} : NO_POS;
}

/* Whether Flux has put a variable into the node. Its position may then be that of the variable. */
static inline bool node_is_substituted(const struct node *node)
{
	return node && node->source && node->source->marks_substituted;
}

/* Whether both were read from one text. A source may be a copy of another, with other marks. */
static inline bool node_shares_text(const struct node *a, const struct node *b)
{
	return a->source && b->source && a->source->text.ptr == b->source->text.ptr;
}

static inline struct located node_located(const struct node *node)
{
	return (struct located){node_value(node), node_pos(node)};
}

static inline struct str field_name(const struct field *field)
{
	return node_text(&field->key);
}

/* Returns "a map", "a list", "a string", "a number", "a boolean" or "null", for a message. */
const char *node_kind_name(const struct node *node);

/* These loop with a pointer to each field or item slot. They skip a node of another kind. */
#define FIELD_EACH(each, map)                                              \
	for (struct field *each = node_is_map(map) ? (map)->fields : NULL; \
	     (each) && (each) < (map)->fields + (map)->len; (each)++)
#define ITEM_EACH(each, list)                                                \
	for (struct node **each = node_is_list(list) ? (list)->items : NULL; \
	     (each) && (each) < (list)->items + (list)->len; (each)++)

/* Returns the first field called `name`, or NULL if there is none or `map` is not a map. */
struct field *node_find(const struct node *map, struct str name);

static inline struct node *node_get(const struct node *map, struct str name)
{
	struct field *field = node_find(map, name);

	return field ? field->value : NULL;
}

/*
 * Like node_find, but it ignores the index. With a constant name it compiles to a few instructions,
 * which pays in code that runs for every resource at every step.
 */
__attribute__((always_inline)) static inline struct field *node_scan_fields(const struct node *map,
									    struct str name)
{
	if (!node_is_map(map) || !map->len)
		return NULL;
	for (struct field *field = map->fields, *end = field + map->len; field < end; field++)
		if (field->key.len == name.len && str_eq(field_name(field), name))
			return field;
	return NULL;
}

static inline struct node node_scalar(struct str text, enum node_tag tag, struct pos pos)
{
	return (struct node){.kind = NODE_SCALAR,
			     .tag = tag,
			     .len = (uint32_t)text.len,
			     .text = text.ptr,
			     .source = pos.source,
			     .offset = pos.offset};
}

struct node *node_new_scalar(struct arena *arena, struct str text, enum node_tag tag,
			     struct pos pos);

/* Makes a scalar that prints as a string, whatever its text looks like. */
struct node *node_new_quoted(struct arena *arena, struct str text, struct pos pos);

/* Makes an empty map or list, or a scalar with no text and no tag. */
struct node *node_new(struct arena *arena, enum node_kind kind, struct pos pos);

/* Each replaces the contents with a copy of the array, which may be the node's own. */
void node_fill_map(struct arena *arena, struct node *map, const struct field *fields, size_t count);
void node_fill_list(struct arena *arena, struct node *list, struct node *const *items,
		    size_t count);

/* Appends a copy of `key` with `value`, without looking for a field of that name. */
void node_add_field(struct arena *arena, struct node *map, const struct node *key,
		    struct node *value);
void node_add_item(struct arena *arena, struct node *list, struct node *item);

/* Removes `field` by moving the last one into its place. The map's keys must all differ. */
void node_swap_out_field(struct node *map, struct field *field);

/* Sorts the fields from index `first` on by the bytes of their names. */
void node_sort_fields(struct node *map, size_t first);

/* Call this after reordering, renaming or dropping a map's fields in place. */
void node_reindex(struct node *map);

/* Makes a deep copy in which no node is shared. Text stays borrowed. */
struct node *node_copy(struct arena *arena, const struct node *node);

/* Makes a deep copy in which nodes are shared just as in the original. */
struct node *node_clone(struct arena *arena, const struct node *node);

struct node_size {
	size_t nodes, depth;
};

struct node_size node_measure(const struct node *node);

/* Whether two trees have the same kinds, tags, texts and order throughout. */
bool node_equal(const struct node *a, const struct node *b);

/* Whether `test` holds for the node, or for any key or value inside it. */
bool node_any(const struct node *node, bool (*test)(const struct node *node));

#endif
