#include "tools/edit/encode.h"

#include <inttypes.h>

#include "yaml/tree/number.h"
#include "yaml/tree/scalar.h"
#include "yaml/unmarshal/field_table.h"
#include "yaml/write/print.h"

static struct node *encode_value(struct arena *arena, const struct field_table *table,
				 const void *value);

static struct node *new_plain(struct arena *arena, struct str text)
{
	return node_new_scalar(arena, text, scalar_resolve(text), NO_POS);
}

static struct node *new_bool(struct arena *arena, bool truth)
{
	return new_plain(arena, truth ? STR("true") : STR("false"));
}

static void add_field(struct arena *arena, struct node *map, struct str name, struct node *value)
{
	node_add_field(arena, map, node_new_quoted(arena, name, NO_POS), value);
}

/* Go holds every number of an untyped tree as a double, so numbers are printed as doubles. */
static struct node *encode_untyped_scalar(struct arena *arena, const struct node *node)
{
	char room[NUMBER_TEXT_SIZE];
	double real;
	bool truth;

	if (node_is_null(node))
		return new_plain(arena, STR("null"));
	if (node->tag == TAG_BOOL && scalar_to_bool(node_text(node), &truth))
		return new_bool(arena, truth);
	if (node_is_number(node) && scalar_to_float(node_text(node), &real))
		return new_plain(arena,
				 str_copy(arena, number_format_float(room, real, FLOAT_JSON)));
	return node_new_quoted(arena, node_text(node), node_pos(node));
}

static struct node *encode_tree(struct arena *arena, const struct node *node)
{
	if (node_is_scalar(node))
		return encode_untyped_scalar(arena, node);

	struct node *copy = node_new(arena, node_is_list(node) ? NODE_LIST : NODE_MAP, NO_POS);

	FIELD_EACH(field, node)
		add_field(arena, copy, field_name(field), encode_tree(arena, field->value));
	ITEM_EACH(item, node)
		node_add_item(arena, copy, encode_tree(arena, *item));
	return copy;
}

static struct node *encode_pairs(struct arena *arena, const struct pairs *pairs)
{
	struct node *map = node_new(arena, NODE_MAP, NO_POS);

	ARRAY_EACH(pair, pairs)
		add_field(arena, map, pair->key.text,
			  node_new_quoted(arena, pair->value.text, pair->value.pos));
	return map;
}

static struct node *encode_list(struct arena *arena, const struct field_table *table,
				const void *value)
{
	struct node *node = node_new(arena, NODE_LIST, NO_POS);
	struct any_list list;

	memcpy(&list, value, sizeof(list));
	for (size_t i = 0; i < list.count; i++)
		node_add_item(arena, node,
			      encode_value(arena, table, list.items + i * table->size));
	return list.items ? node : new_plain(arena, STR("null"));
}

static bool is_zero(const struct node *node)
{
	if (node_is_string(node))
		return !node->len;
	return node_is_empty(node) || str_is(node_text(node), "0") ||
	       str_is(node_text(node), "false");
}

static void encode_members(struct arena *arena, const struct field_table *table, const char *owner,
			   struct node *map)
{
	for (size_t i = 0; i < table->member_count; i++) {
		const struct member *member = &table->members[i];
		const void *value = owner + member->offset, *target = NULL;
		struct node *node;

		switch (member->holding) {
		case HOLDS_EMBEDDED:
			encode_members(arena, member->table, value, map);
			continue;
		case HOLDS_LIST:
			node = encode_list(arena, member->table, value);
			break;
		case HOLDS_POINTER:
			memcpy(&target, value, sizeof(target));
			node = target ? encode_value(arena, member->table, target)
				      : new_plain(arena, STR("null"));
			break;
		default:
			node = encode_value(arena, member->table, value);
		}
		if (target || !is_zero(node) || (member->flags & MEMBER_ALWAYS_WRITTEN))
			add_field(arena, map, member->name, node);
	}
}

static struct node *encode_value(struct arena *arena, const struct field_table *table,
				 const void *value)
{
	const struct located *string = value;

	switch (table->kind) {
	case VALUE_STRING:
		return node_new_quoted(arena, string->text, string->pos);
	case VALUE_TEXT:
		return node_new_quoted(arena, *(const struct str *)value, NO_POS);
	case VALUE_BOOL:
		return new_bool(arena, *(const bool *)value);
	case VALUE_INT:
		return new_plain(arena, str_format(arena, "%" PRId64, *(const int64_t *)value));
	case VALUE_PAIRS:
		return encode_pairs(arena, value);
	case VALUE_TREE:
		return encode_tree(arena, *(const struct node *const *)value);
	case VALUE_STRUCT:
		break;
	}

	struct node *map = node_new(arena, NODE_MAP, NO_POS);

	encode_members(arena, table, value, map);
	return map;
}

struct node *encode_kustomization(struct arena *arena, const struct kustomization *kustomization)
{
	return encode_value(arena, &kustomization_table, kustomization);
}

bool print_kustomization(struct buf *out, struct diag *diag,
			 const struct kustomization *kustomization)
{
	return yaml_print_decoded(out, diag, encode_kustomization(diag->arena, kustomization));
}
