#include "yaml/unmarshal/unmarshal.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/core/ascii.h"
#include "yaml/tree/number.h"
#include "yaml/tree/scalar.h"
#include "yaml/unmarshal/pairs.h"
#include "yaml/unmarshal/unmarshal_errors.h"

const struct field_table as_string = {VALUE_STRING, sizeof(struct located)};
const struct field_table as_text = {VALUE_TEXT, sizeof(struct str)};
const struct field_table as_bool = {VALUE_BOOL, sizeof(bool)};
const struct field_table as_int = {VALUE_INT, sizeof(int64_t)};
const struct field_table as_pairs = {VALUE_PAIRS, sizeof(struct pairs)};
const struct field_table as_tree = {VALUE_TREE, sizeof(const struct node *)};

/* Where a field goes within a struct. */
struct destination {
	const struct member *member; /* NULL for an unknown field */
	size_t offset;
	bool promoted;
};

static bool unmarshal_value(const struct unmarshaler *unmarshaler, struct subject subject,
			    const struct field_table *table, const struct node *node, void *value);

/* The double whose shortest digits are those of `value` as a 32-bit float. */
static double round_to_float_digits(double value)
{
	char text[NUMBER_TEXT_SIZE];

	for (int digits = 0; digits < FLT_DECIMAL_DIG; digits++) {
		(void)snprintf(text, sizeof(text), "%.*e", digits, (double)(float)value);
		if (strtof(text, NULL) == (float)value)
			break;
	}
	return strtod(text, NULL);
}

/* A number or bool as a string. Upstream: convertToJSONableObject in sigs.k8s.io/yaml. */
static struct str converted_text(struct arena *arena, const struct node *node)
{
	char room[NUMBER_TEXT_SIZE];
	struct number number;
	bool truth;

	if (node->tag == TAG_BOOL && scalar_to_bool(node_text(node), &truth))
		return truth ? STR("true") : STR("false");
	if (!number_parse(node_text(node), DIALECT_V2, &number))
		return node_text(node);
	if (node->tag == TAG_INT && !number.is_float)
		return str_copy(arena, number_format_integer(room, &number));
	return float_format_general(arena, round_to_float_digits(number.real));
}

/* Returns false, and reports nothing, if `node` cannot be read as a string. A null gives "". */
static bool read_string(const struct unmarshaler *unmarshaler, const struct node *node,
			struct str *text)
{
	if (!node_is_scalar(node))
		return false;
	if ((!node_is_number(node) && node->tag != TAG_BOOL) || unmarshaler->rules == RULES_YAML)
		*text = node_value(node);
	else if (unmarshaler->rules == RULES_YAML_AS_JSON)
		*text = converted_text(unmarshaler->arena, node);
	else
		return false;
	return true;
}

/* For a bool, go-yaml also takes the strings that were bools in YAML 1.1, such as "yes". */
static bool read_bool(const struct unmarshaler *unmarshaler, const struct node *node, bool *value)
{
	bool may_be_old_bool =
		unmarshaler->rules == RULES_YAML && scalar_resolve(node_text(node)) == TAG_STR;

	return (node->tag == TAG_BOOL || may_be_old_bool) && scalar_to_bool(node_text(node), value);
}

/* JSON has one type of number, so 3.0 and 1e3 are integers too. */
static bool read_int(const struct node *node, int64_t *value)
{
	const double past_int64 = 0x1p63;
	double real;

	if (node->tag != TAG_FLOAT)
		return node->tag == TAG_INT && scalar_to_int(node_text(node), value);
	if (!scalar_to_float(node_text(node), &real) || !(real > -past_int64 && real < past_int64))
		return false;
	*value = (int64_t)real;
	return (double)*value == real;
}

static const struct field *sorted_fields(struct arena *arena, const struct node *map)
{
	if (map->len < 2)
		return map->fields;

	struct node copy = *map;

	node_fill_map(arena, &copy, map->fields, map->len);
	node_sort_fields(&copy, 0);
	return copy.fields;
}

/* Merges `map` into `pairs`, which another spelling of the field may have filled already. */
static bool unmarshal_pairs(const struct unmarshaler *unmarshaler, const struct node *map,
			    struct pairs *pairs)
{
	const struct field *fields = sorted_fields(unmarshaler->arena, map);
	struct pairs earlier = *pairs;
	size_t kept = 0;

	pairs->capacity = earlier.count + map->len;
	pairs->items = arena_alloc(unmarshaler->arena, pairs->capacity * sizeof(struct pair));
	pairs->count = 0;
	for (size_t i = 0; i < map->len; i++) {
		struct pair pair = {{field_name(&fields[i]), node_pos(&fields[i].key)},
				    {.pos = node_pos(fields[i].value)}};
		int order;

		if (!read_string(unmarshaler, fields[i].value, &pair.value.text))
			return refuse_value(unmarshaler->diag, (struct subject){pair.key.text},
					    &as_string, fields[i].value);
		for (; kept < earlier.count &&
		       (order = str_compare(earlier.items[kept].key.text, pair.key.text)) <= 0;
		     kept++)
			if (order < 0)
				pairs->items[pairs->count++] = earlier.items[kept];
		pairs->items[pairs->count++] = pair;
	}
	while (kept < earlier.count)
		pairs->items[pairs->count++] = earlier.items[kept++];
	return true;
}

/* Merges `map` over `*tree`, which another spelling of the field may have set already. */
static void unmarshal_tree(struct arena *arena, const struct node *map, const struct node **tree)
{
	struct node *merged;

	if (!*tree) {
		*tree = map;
		return;
	}
	merged = node_copy(arena, map);
	FIELD_EACH(field, *tree)
		if (!node_find(map, field_name(field)))
			node_add_field(arena, merged, &field->key, field->value);
	*tree = merged;
}

static struct destination find_destination(const struct field_table *table, struct str name)
{
	for (size_t i = 0; i < table->member_count; i++) {
		const struct member *member = &table->members[i];

		if (member->holding == HOLDS_EMBEDDED) {
			struct destination inner = find_destination(member->table, name);

			if (inner.member)
				return (struct destination){inner.member,
							    member->offset + inner.offset, true};
		} else if (name.len == member->name.len &&
			   (str_eq(name, member->name) ||
			    str_eq_ignoring_case(name, member->name))) {
			return (struct destination){member, member->offset,
						    member->flags & MEMBER_PROMOTED};
		}
	}
	return (struct destination){0};
}

static bool unmarshal_list(const struct unmarshaler *unmarshaler, const struct member *member,
			   const struct node *node, void *value)
{
	struct subject subject = {member->name, .is_item = true};
	size_t size = member->table->size;
	struct any_list earlier, list = {.count = node->len, .capacity = node->len};

	if (!node_is_list(node))
		return refuse_list(unmarshaler->diag, member, node);

	/* Go decodes a second spelling of the field on top of the items from the first. */
	memcpy(&earlier, value, sizeof(earlier));
	list.items = arena_zalloc(unmarshaler->arena, list.count * size);
	if (earlier.count)
		memcpy(list.items, earlier.items,
		       (earlier.count < list.count ? earlier.count : list.count) * size);

	list.count = 0;
	ITEM_EACH(item, node) {
		if (node_is_null(*item) && unmarshaler->rules == RULES_YAML)
			continue;
		if (node_is_null(*item) && (member->flags & MEMBER_NO_NULL_ITEMS))
			return error_at(unmarshaler->diag, node_pos(*item),
					"an entry of %.*s is empty", STR_ARG(member->name));
		if (!unmarshal_value(unmarshaler, subject, member->table, *item,
				     list.items + list.count++ * size))
			return false;
	}
	memcpy(value, &list, sizeof(list));
	return true;
}

static bool unmarshal_member(const struct unmarshaler *unmarshaler, const struct member *member,
			     const struct node *node, void *value)
{
	if (member->holding == HOLDS_LIST) {
		if (!node_is_null(node))
			return unmarshal_list(unmarshaler, member, node, value);
		memset(value, 0, sizeof(struct any_list));
		return true;
	}
	if (member->holding == HOLDS_POINTER) {
		void *pointer = NULL;

		if (!node_is_null(node)) {
			memcpy(&pointer, value, sizeof(pointer));
			if (!pointer)
				pointer = arena_zalloc(unmarshaler->arena, member->table->size);
		}
		memcpy(value, &pointer, sizeof(pointer));
		if (!pointer)
			return true;
		value = pointer;
	}
	return unmarshal_value(unmarshaler, (struct subject){member->name}, member->table, node,
			       value);
}

/* A quick test that says no for most maps: two spellings share their length and first letter. */
static bool has_similar_keys(const struct node *map)
{
	uint64_t seen = 0;

	for (size_t i = 0; i < map->len; i++) {
		struct str name = field_name(&map->fields[i]);
		size_t hash = name.len ? name.len * 5 + (unsigned char)ascii_lower(name.ptr[0]) : 0;
		uint64_t bit = UINT64_C(1) << hash % 64;

		if (seen & bit)
			return true;
		seen |= bit;
	}
	return false;
}

/*
 * Whether two keys name one field, which makes their order matter; it also warns. One of the two
 * must differ in case from the member's name, and such keys are rare.
 */
static bool has_two_spellings(const struct unmarshaler *unmarshaler,
			      const struct field_table *table, const struct node *map)
{
	FIELD_EACH(field, map) {
		const struct member *member = find_destination(table, field_name(field)).member;

		if (!member || str_eq(member->name, field_name(field)))
			continue;
		FIELD_EACH(other, map) {
			if (other == field ||
			    !str_eq_ignoring_case(field_name(other), member->name))
				continue;
			warning_at(unmarshaler->diag, "duplicate-key", node_pos(&field->key),
				   "`%.*s` and `%.*s` are one field, so one may hide the other",
				   STR_ARG(field_name(field)), STR_ARG(field_name(other)));
			return true;
		}
	}
	return false;
}

static bool unmarshal_struct(const struct unmarshaler *unmarshaler, struct subject subject,
			     const struct field_table *table, const struct node *map, char *value)
{
	const struct field *fields =
		has_similar_keys(map) && has_two_spellings(unmarshaler, table, map)
			? sorted_fields(unmarshaler->arena, map)
			: map->fields;

	for (size_t i = 0; fields && i < map->len; i++) {
		struct destination to = find_destination(table, field_name(&fields[i]));
		struct unmarshaler inner = *unmarshaler;

		if (to.member && (unmarshaler->rules == RULES_YAML || unmarshaler->case_matters) &&
		    !str_eq(to.member->name, field_name(&fields[i])))
			to.member = NULL;
		if (!to.member && unmarshaler->ignores_unknown_fields)
			continue;
		if (!to.member)
			return refuse_unknown_field(unmarshaler, subject, table, &fields[i]);

		/* sigs.k8s.io/yaml mistakes a promoted field for the struct that it came from. */
		if (to.promoted && inner.rules == RULES_YAML_AS_JSON)
			inner.rules = RULES_JSON;
		if (!unmarshal_member(&inner, to.member, fields[i].value, value + to.offset))
			return false;
	}
	return true;
}

static void keep_position(const struct field_table *table, const struct node *node, char *value)
{
	struct pos pos = node_pos(node);

	if (table->kind == VALUE_STRING)
		memcpy(value + offsetof(struct located, pos), &pos, sizeof(pos));
	else if (table->has_pos)
		memcpy(value + table->pos_offset, &pos, sizeof(pos));
}

static bool unmarshal_value(const struct unmarshaler *unmarshaler, struct subject subject,
			    const struct field_table *table, const struct node *node, void *value)
{
	keep_position(table, node, value);
	if (node_is_null(node)) {
		if (table->kind == VALUE_PAIRS || table->kind == VALUE_TREE)
			memset(value, 0, table->size);
		return true;
	}

	bool fits = false;

	switch (table->kind) {
	case VALUE_STRING:
		fits = read_string(unmarshaler, node, &((struct located *)value)->text);
		break;
	case VALUE_TEXT:
		fits = read_string(unmarshaler, node, value);
		break;
	case VALUE_BOOL:
		fits = read_bool(unmarshaler, node, value);
		break;
	case VALUE_INT:
		fits = read_int(node, value);
		break;
	case VALUE_TREE:
		fits = node_is_map(node);
		if (fits)
			unmarshal_tree(unmarshaler->arena, node, value);
		break;
	case VALUE_PAIRS:
		if (node_is_map(node))
			return unmarshal_pairs(unmarshaler, node, value);
		break;
	case VALUE_STRUCT:
		if (node_is_map(node))
			return unmarshal_struct(unmarshaler, subject, table, node, value);
		break;
	}
	return fits || refuse_value(unmarshaler->diag, subject, table, node);
}

bool unmarshal(const struct unmarshaler *unmarshaler, struct str name,
	       const struct field_table *table, const struct node *node, void *value)
{
	return unmarshal_value(unmarshaler, (struct subject){name}, table, node, value);
}
