#include "yaml/tree/node.h"

#include <stdlib.h>

#include "base/core/map.h"

/* A map with room for 2^INDEXED_ROOM_LOG2 fields or more has a hash index after its fields. */
enum { INDEXED_ROOM_LOG2 = 6, INDEX_SLOTS_PER_FIELD = 2 };

const char *node_kind_name(const struct node *node)
{
	if (node_is_null(node))
		return "null";
	if (node->kind != NODE_SCALAR)
		return node->kind == NODE_MAP ? "a map" : "a list";
	if (node_is_number(node))
		return "a number";
	return node->tag == TAG_BOOL ? "a boolean" : "a string";
}

static size_t room(const struct node *collection)
{
	return collection->room_log2 ? (size_t)1 << collection->room_log2 : collection->len;
}

static unsigned log2_to_hold(size_t count)
{
	unsigned log2 = 1;

	while ((size_t)1 << log2 < count)
		log2++;
	return log2;
}

static size_t index_size(const struct node *map)
{
	return map->room_log2 >= INDEXED_ROOM_LOG2 ? room(map) * INDEX_SLOTS_PER_FIELD : 0;
}

static uint32_t *index_of(const struct node *map)
{
	return (uint32_t *)(map->fields + room(map));
}

/* Finds the slot for `name`. A slot holds its field's position plus one, or 0 if it is free. */
static uint32_t *index_slot(const struct node *map, struct str name)
{
	uint32_t *slots = index_of(map);
	size_t mask = index_size(map) - 1;
	size_t i = str_hash(name, 0) & mask;

	while (slots[i] && !str_eq(field_name(&map->fields[slots[i] - 1]), name))
		i = (i + 1) & mask;
	return &slots[i];
}

static void index_field(struct node *map, uint32_t position)
{
	uint32_t *slot = index_slot(map, field_name(&map->fields[position]));

	if (!*slot)
		*slot = position + 1;
}

void node_reindex(struct node *map)
{
	if (!index_size(map))
		return;
	memset(index_of(map), 0, index_size(map) * sizeof(uint32_t));
	for (uint32_t i = 0; i < map->len; i++)
		index_field(map, i);
}

/* Frees a slot, and reinserts the entries after it, which may have collided with it. */
static void unindex_field(struct node *map, const struct field *field)
{
	uint32_t *slots = index_of(map);
	size_t mask = index_size(map) - 1;
	size_t i = (size_t)(index_slot(map, field_name(field)) - slots);

	slots[i] = 0;
	for (i = (i + 1) & mask; slots[i]; i = (i + 1) & mask) {
		uint32_t position = slots[i] - 1;

		slots[i] = 0;
		index_field(map, position);
	}
}

static int compare_fields(const void *a, const void *b)
{
	return str_compare(field_name(a), field_name(b));
}

void node_sort_fields(struct node *map, size_t first)
{
	if (first + 1 >= map->len)
		return;
	qsort(map->fields + first, map->len - first, sizeof(*map->fields), compare_fields);
	node_reindex(map);
}

void node_swap_out_field(struct node *map, struct field *field)
{
	const struct field *last = &map->fields[--map->len];

	if (index_size(map)) {
		unindex_field(map, field);
		if (field != last)
			*index_slot(map, field_name(last)) = (uint32_t)(field - map->fields) + 1;
	}
	*field = *last;
}

/* This is not inlined, so that the usual search has no calls and needs no stack frame. */
__attribute__((noinline)) static struct field *find_indexed(const struct node *map, struct str name)
{
	uint32_t found = *index_slot(map, name);

	return found ? &map->fields[found - 1] : NULL;
}

struct field *node_find(const struct node *map, struct str name)
{
	if (node_is_map(map) && map->room_log2 >= INDEXED_ROOM_LOG2)
		return find_indexed(map, name);
	return node_scan_fields(map, name);
}

struct node *node_new_scalar(struct arena *arena, struct str text, enum node_tag tag,
			     struct pos pos)
{
	struct node *node = arena_alloc(arena, sizeof(*node));

	*node = node_scalar(text, tag, pos);
	return node;
}

struct node *node_new_quoted(struct arena *arena, struct str text, struct pos pos)
{
	struct node *node = node_new_scalar(arena, text, TAG_STR, pos);

	node->style = STYLE_DOUBLE;
	return node;
}

struct node *node_new(struct arena *arena, enum node_kind kind, struct pos pos)
{
	struct node *node = node_new_scalar(arena, (struct str){0}, TAG_NONE, pos);

	node->kind = kind;
	return node;
}

/* Copies `fields` to a new block with room for 2^room_log2, or for `count` if that log is 0. */
static void store_fields(struct arena *arena, struct node *map, const struct field *fields,
			 size_t count, unsigned room_log2)
{
	map->len = (uint32_t)count;
	map->room_log2 = room_log2;
	map->fields = arena_alloc(arena, room(map) * sizeof(struct field) +
						 index_size(map) * sizeof(uint32_t));
	if (count)
		memcpy(map->fields, fields, count * sizeof(struct field));
	node_reindex(map);
}

void node_fill_map(struct arena *arena, struct node *map, const struct field *fields, size_t count)
{
	if (count > 1 << (INDEXED_ROOM_LOG2 - 1)) {
		store_fields(arena, map, fields, count, log2_to_hold(count));
		return;
	}
	map->len = (uint32_t)count;
	map->room_log2 = 0;
	map->fields = arena_copy(arena, fields, count * sizeof(struct field));
}

void node_fill_list(struct arena *arena, struct node *list, struct node *const *items, size_t count)
{
	list->len = (uint32_t)count;
	list->room_log2 = 0;
	list->items = arena_copy(arena, items, count * sizeof(struct node *));
}

void node_add_field(struct arena *arena, struct node *map, const struct node *key,
		    struct node *value)
{
	if (map->len == room(map))
		store_fields(arena, map, map->fields, map->len, log2_to_hold(map->len + 1));
	map->fields[map->len++] = (struct field){*key, value};
	if (index_size(map))
		index_field(map, map->len - 1);
}

void node_add_item(struct arena *arena, struct node *list, struct node *item)
{
	if (list->len == room(list)) {
		struct node **old = list->items;

		list->room_log2 = log2_to_hold(list->len + 1);
		list->items = arena_alloc(arena, room(list) * sizeof(struct node *));
		if (list->len)
			memcpy(list->items, old, list->len * sizeof(struct node *));
	}
	list->items[list->len++] = item;
}

static struct node *copy_tree(struct arena *arena, const struct node *node, struct map *copies);

/* Most nodes are scalars that are not shared, and those are copied without a call. */
static inline struct node *copy_child(struct arena *arena, const struct node *node,
				      struct map *copies)
{
	return node->kind == NODE_SCALAR && !node->shared ? arena_copy(arena, node, sizeof(*node))
							  : copy_tree(arena, node, copies);
}

/* `copies` maps each shared node met so far to its copy. If it is NULL, no copy is shared. */
static struct node *copy_tree(struct arena *arena, const struct node *node, struct map *copies)
{
	bool shared = copies && node->shared;
	struct node *copy = shared ? map_get_by_address(copies, node) : NULL;

	if (copy)
		return copy;
	copy = arena_copy(arena, node, sizeof(*node));
	copy->shared = shared;
	if (shared)
		map_put_by_address(arena, copies, node, copy);
	if (node->kind == NODE_MAP) {
		node_fill_map(arena, copy, node->fields, node->len);
		for (uint32_t i = 0; i < node->len; i++)
			copy->fields[i].value = copy_child(arena, node->fields[i].value, copies);
	} else if (node->kind == NODE_LIST) {
		node_fill_list(arena, copy, node->items, node->len);
		for (uint32_t i = 0; i < node->len; i++)
			copy->items[i] = copy_child(arena, node->items[i], copies);
	}
	return copy;
}

struct node *node_copy(struct arena *arena, const struct node *node)
{
	return node ? copy_tree(arena, node, NULL) : NULL;
}

struct node *node_clone(struct arena *arena, const struct node *node)
{
	struct map copies = {0};

	return node ? copy_tree(arena, node, &copies) : NULL;
}

struct node_size node_measure(const struct node *node)
{
	struct node_size size = {1, 1};

	for (uint32_t i = 0; node->kind != NODE_SCALAR && i < node->len; i++) {
		struct node_size child = node_measure(node->kind == NODE_MAP ? node->fields[i].value
									     : node->items[i]);

		size.nodes += child.nodes;
		if (child.depth >= size.depth)
			size.depth = child.depth + 1;
	}
	return size;
}

bool node_equal(const struct node *a, const struct node *b)
{
	if (!a || !b)
		return a == b;
	if (a->kind != b->kind || a->tag != b->tag || a->len != b->len)
		return false;
	if (a->kind == NODE_SCALAR)
		return str_eq(node_text(a), node_text(b));
	for (uint32_t i = 0; i < a->len; i++) {
		bool same =
			a->kind == NODE_LIST
				? node_equal(a->items[i], b->items[i])
				: str_eq(field_name(&a->fields[i]), field_name(&b->fields[i])) &&
					  node_equal(a->fields[i].value, b->fields[i].value);

		if (!same)
			return false;
	}
	return true;
}

bool node_any(const struct node *node, bool (*test)(const struct node *node))
{
	FIELD_EACH(field, node)
		if (node_any(&field->key, test) || node_any(field->value, test))
			return true;
	ITEM_EACH(item, node)
		if (node_any(*item, test))
			return true;
	return node && test(node);
}
