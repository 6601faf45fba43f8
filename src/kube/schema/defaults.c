#include "kube/schema/defaults.h"

#include "kube/schema/constraints.h"

/* A default may hold fields with defaults, without end if its schema refers to itself. */
enum { LIMIT_DEFAULT_DEPTH = 32, LIMIT_NESTED_DEFAULTS = 100000 };

struct defaulter {
	const struct schemas *schemas;
	struct diag *diag;
	unsigned depth; /* of defaults within defaults */
	size_t nested_count;
};

/* The casts in this file are safe, since nothing writes to a node that it did not make. */
static struct node *apply(struct defaulter *defaulter, const struct schema *schema,
			  struct node *value);

/* Returns NULL if the schema has no default. */
static struct node *default_of(struct defaulter *defaulter, const struct schema *schema)
{
	const struct constraints *constraints =
		schema ? schema_constraints(defaulter->schemas, schema) : NULL;

	if (!constraints || !constraints->default_value ||
	    defaulter->depth == LIMIT_DEFAULT_DEPTH ||
	    (defaulter->depth && ++defaulter->nested_count > LIMIT_NESTED_DEFAULTS))
		return NULL;
	defaulter->depth++;

	struct node *value = apply(defaulter, schema, (struct node *)constraints->default_value);

	defaulter->depth--;
	return value;
}

/* Returns NULL for a null that a server would not keep. */
static struct node *apply_or_drop(struct defaulter *defaulter, const struct schema *schema,
				  struct node *value)
{
	if (!node_is_null(value))
		return apply(defaulter, schema, value);
	return schema && schema_describe(schema).nullable ? value : default_of(defaulter, schema);
}

/* A node with the position of `original`, for the caller to fill. */
static struct node *empty_copy(struct arena *arena, const struct node *original)
{
	return node_new(arena, original->kind, node_pos(original));
}

static struct node *apply_to_list(struct defaulter *defaulter, const struct schema *schema,
				  struct node *list)
{
	const struct schema *items = schema_items(defaulter->schemas, defaulter->diag, schema);
	struct node *result = list;

	for (uint32_t i = 0; items && i < list->len; i++) {
		struct node *item = apply_or_drop(defaulter, items, list->items[i]);

		if (!item || item == list->items[i])
			continue;
		if (result == list) {
			result = empty_copy(defaulter->diag->arena, list);
			node_fill_list(defaulter->diag->arena, result, list->items, list->len);
		}
		result->items[i] = item;
	}
	return result;
}

/* Returns `result`, or a new map with the first `count` fields if that is still `map` itself. */
static struct node *own_map(struct arena *arena, struct node *result, const struct node *map,
			    size_t count)
{
	if (result != map)
		return result;
	result = empty_copy(arena, map);
	node_fill_map(arena, result, map->fields, count);
	return result;
}

static struct node *apply_to_map(struct defaulter *defaulter, const struct schema *schema,
				 struct node *map)
{
	const struct schemas *schemas = defaulter->schemas;
	struct diag *diag = defaulter->diag;
	struct node *result = map;

	FIELD_EACH(field, map) {
		struct node *value = field->value;

		if (!node_is_scalar(value) || node_is_null(value))
			value = apply_or_drop(
				defaulter, schema_field(schemas, diag, schema, field_name(field)),
				value);
		if (value != field->value)
			result = own_map(diag->arena, result, map, (size_t)(field - map->fields));
		if (value && result != map)
			node_add_field(diag->arena, result, &field->key, value);
	}

	const struct str_list *defaulted = schema_defaulted_fields(schemas, schema);

	ARRAY_EACH(name, defaulted) {
		struct node key = node_scalar(*name, TAG_STR, NO_POS);
		struct node *value =
			node_find(map, *name)
				? NULL
				: default_of(defaulter, schema_field(schemas, diag, schema, *name));

		if (value) {
			result = own_map(diag->arena, result, map, map->len);
			node_add_field(diag->arena, result, &key, value);
		}
	}
	return result;
}

static struct node *apply(struct defaulter *defaulter, const struct schema *schema,
			  struct node *value)
{
	if (!schema || node_is_scalar(value))
		return value;
	return node_is_map(value) ? apply_to_map(defaulter, schema, value)
				  : apply_to_list(defaulter, schema, value);
}

const struct node *schema_apply_defaults(const struct schemas *schemas, struct diag *diag,
					 const struct schema *schema, const struct node *value)
{
	return apply(&(struct defaulter){schemas, diag}, schema, (struct node *)value);
}
