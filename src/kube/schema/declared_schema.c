#include "kube/schema/declared_schema.h"

#include <stdlib.h>

#include "base/core/memory.h"
#include "yaml/tree/scalar.h"

static const char mark_names[MARK_COUNT][40] = {
	[MARK_EMBEDDED_RESOURCE] = "x-kubernetes-embedded-resource",
	[MARK_INT_OR_STRING] = "x-kubernetes-int-or-string",
	[MARK_KEEPS_UNKNOWN_FIELDS] = "x-kubernetes-preserve-unknown-fields",
	[MARK_NULLABLE] = "x-nullable",
	[MARK_POD_SPEC] = "x-kustc-pod-spec",
};

static const char type_names[][8] = {
	[SCHEMA_ANY] = "",
	[SCHEMA_OBJECT] = "object",
	[SCHEMA_ARRAY] = "array",
	[SCHEMA_STRING] = "string",
	[SCHEMA_INTEGER] = "integer",
	[SCHEMA_NUMBER] = "number",
	[SCHEMA_BOOLEAN] = "boolean",
};

struct str shape_mark_name(enum shape_mark mark)
{
	return str_from(mark_names[mark]);
}

struct str shape_type_name(enum schema_type type)
{
	return str_from(type_names[type]);
}

enum schema_type shape_type_named(struct str name)
{
	for (size_t type = SCHEMA_OBJECT; type < COUNT_OF(type_names); type++)
		if (str_is(name, type_names[type]))
			return (enum schema_type)type;
	return SCHEMA_ANY;
}

const struct property *properties_find(const struct property *properties, size_t count,
				       struct str name)
{
	size_t low = 0, high = count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;
		int order = str_compare(name, properties[middle].name);

		if (!order)
			return &properties[middle];
		if (order < 0)
			high = middle;
		else
			low = middle + 1;
	}
	return NULL;
}

const struct schema_shape *shape_property(const struct schema_shape *object, struct str name)
{
	const struct property *property =
		object ? properties_find(object->properties, object->property_count, name) : NULL;

	return property ? property->shape : NULL;
}

struct numbered_property {
	struct property property;
	size_t number;
};

static int by_name_then_last_first(const void *left, const void *right)
{
	const struct numbered_property *a = left, *b = right;
	int order = str_compare(a->property.name, b->property.name);

	return order ? order : (a->number < b->number) - (a->number > b->number);
}

size_t properties_sort(struct property *properties, size_t count)
{
	size_t in_order = 1, kept = 0;

	while (in_order < count &&
	       str_compare(properties[in_order - 1].name, properties[in_order].name) < 0)
		in_order++;
	if (in_order >= count)
		return count;

	struct numbered_property *sorted = must_calloc(count, sizeof(*sorted));

	for (size_t i = 0; i < count; i++)
		sorted[i] = (struct numbered_property){properties[i], i};
	qsort(sorted, count, sizeof(*sorted), by_name_then_last_first);
	for (size_t i = 0; i < count; i++)
		if (!kept || !str_eq(properties[kept - 1].name, sorted[i].property.name))
			properties[kept++] = sorted[i].property;
	free(sorted);
	return kept;
}

enum keyword_value shape_keyword_value(struct str keyword)
{
	if (str_is(keyword, "type"))
		return HOLDS_STRING_OR_STRINGS;
	if (str_is(keyword, "properties"))
		return HOLDS_NAMED_SCHEMAS;
	if (str_is(keyword, "items") || str_is(keyword, "additionalProperties"))
		return HOLDS_SCHEMA;
	if (str_is(keyword, "required") || str_is(keyword, EXTENSION_MAP_KEYS))
		return HOLDS_STRINGS;
	if (str_is(keyword, "$ref") || str_is(keyword, "format") ||
	    str_is(keyword, EXTENSION_STRATEGY) || str_is(keyword, EXTENSION_MERGE_KEY) ||
	    str_is(keyword, EXTENSION_LIST_TYPE))
		return HOLDS_STRING;
	return HOLDS_ANYTHING;
}

static bool is_list_of_scalars(const struct node *list)
{
	ITEM_EACH(item, list)
		if (!node_is_scalar(*item))
			return false;
	return node_is_list(list);
}

/* What `value` should have been, or NULL if it will do. */
static const char *unmet_expectation(enum keyword_value expected, const struct node *value)
{
	switch (expected) {
	case HOLDS_STRING:
		return node_is_scalar(value) ? NULL : "a string";
	case HOLDS_STRINGS:
		return is_list_of_scalars(value) ? NULL : "a list of strings";
	case HOLDS_STRING_OR_STRINGS:
		return node_is_scalar(value) || is_list_of_scalars(value) ? NULL : "a string";
	case HOLDS_NAMED_SCHEMAS:
		return node_is_map(value) ? NULL : "a map";
	default:
		return NULL;
	}
}

static struct str copy_text(struct shape_reader *reader, const struct node *scalar)
{
	return str_copy(reader->arena, node_text(scalar));
}

static struct str_list copy_texts(struct shape_reader *reader, const struct node *list)
{
	struct str_list texts = {0};

	ITEM_EACH(item, list)
		ARRAY_PUSH(reader->arena, &texts, copy_text(reader, *item));
	return texts;
}

static bool is_true(const struct node *value)
{
	bool truth = false;

	return scalar_to_bool(node_text(value), &truth) && truth;
}

static void set_mark(struct schema_shape *shape, enum shape_mark mark, bool on)
{
	if (on)
		shape->marks |= 1U << mark;
}

static struct list_traits *list_traits(struct shape_reader *reader, struct schema_shape *shape)
{
	if (!shape->list)
		shape->list = ARENA_NEW(reader->arena, struct list_traits);
	return shape->list;
}

static void read_extension(struct shape_reader *reader, struct schema_shape *shape, struct str name,
			   const struct node *value)
{
	if (str_is(name, EXTENSION_STRATEGY)) {
		list_traits(reader, shape)->strategy = copy_text(reader, value);
	} else if (str_is(name, EXTENSION_MERGE_KEY)) {
		list_traits(reader, shape)->merge_key = copy_text(reader, value);
	} else if (str_is(name, EXTENSION_LIST_TYPE)) {
		list_traits(reader, shape)->list_type = copy_text(reader, value);
	} else if (str_is(name, EXTENSION_MAP_KEYS)) {
		list_traits(reader, shape)->map_keys = copy_texts(reader, value);
		shape->list->has_map_keys = true;
	} else {
		for (enum shape_mark mark = 0; mark < MARK_COUNT; mark++)
			set_mark(shape, mark, str_is(name, mark_names[mark]) && is_true(value));
	}
}

static bool read_properties(struct shape_reader *reader, struct schema_shape *shape,
			    const struct node *map)
{
	struct property *properties = ARENA_NEW_ARRAY(reader->arena, struct property, map->len);

	for (size_t i = 0; i < map->len; i++) {
		properties[i].name = copy_text(reader, &map->fields[i].key);
		properties[i].shape = shape_read(reader, map->fields[i].value);
		if (!properties[i].shape)
			return false;
	}
	shape->properties = properties;
	shape->property_count = (uint32_t)properties_sort(properties, map->len);
	return true;
}

static bool read_inner(struct shape_reader *reader, const struct node *value,
		       const struct schema_shape **inner)
{
	if (!node_is_map(value))
		return true;
	*inner = shape_read(reader, value);
	return *inner != NULL;
}

bool shape_read_keyword(struct shape_reader *reader, struct schema_shape *shape, struct str keyword,
			const struct node *value)
{
	if (node_is_null(value))
		return true;

	const char *expected = unmet_expectation(shape_keyword_value(keyword), value);

	if (expected)
		return error_at(reader->diag, node_pos(value), "in a schema, %.*s must be %s",
				STR_ARG(keyword), expected);
	if (str_is(keyword, "properties"))
		return read_properties(reader, shape, value);
	if (str_is(keyword, "items"))
		return read_inner(reader, value, &shape->items);
	if (str_is(keyword, "additionalProperties")) {
		set_mark(shape, MARK_KEEPS_UNKNOWN_FIELDS, is_true(value));
		return read_inner(reader, value, &shape->other_fields);
	}

	if (str_is(keyword, "type")) {
		bool wrapped = node_is_list(value) && value->len == 1;

		shape->type = shape_type_named(node_text(wrapped ? value->items[0] : value));
	} else if (str_is(keyword, "$ref")) {
		shape->ref = copy_text(reader, value);
		shape->ref_offset = reader->base_offset + value->offset;
	} else if (str_is(keyword, "format")) {
		shape->format = copy_text(reader, value);
	} else if (str_is(keyword, "required")) {
		shape->required = copy_texts(reader, value).items;
		shape->required_count = value->len;
	} else if (str_is(keyword, "nullable")) {
		set_mark(shape, MARK_NULLABLE, is_true(value));
	} else if (str_starts_with(keyword, STR("x-"))) {
		read_extension(reader, shape, keyword, value);
	}
	return true;
}

/* A CRD cannot state a patch strategy or refer to a built-in type, so both are inferred. */
static void infer_merging(struct schema_shape *shape)
{
	const struct schema_shape *containers = shape_property(shape, STR("containers"));
	struct list_traits *list = shape->list;

	set_mark(shape, MARK_POD_SPEC,
		 containers && shape_property(containers->items, STR("name")) &&
			 shape_property(containers->items, STR("image")));
	if (list && !list->strategy.len && str_is(list->list_type, "map") && list->map_keys.count)
		list->strategy = STR("merge");
}

/* A server fills in defaults before it looks for what is required. */
static void drop_defaulted(struct arena *arena, struct schema_shape *shape,
			   const struct node *properties)
{
	struct str_list required = {0};

	for (size_t i = 0; i < shape->required_count; i++)
		if (!node_get(node_get(properties, shape->required[i]), STR("default")))
			ARRAY_PUSH(arena, &required, shape->required[i]);
	shape->required = required.items;
	shape->required_count = (uint32_t)required.count;
}

static bool read_keywords(struct shape_reader *reader, struct schema_shape *shape,
			  const struct node *schema)
{
	if (!node_is_null(schema) && !node_is_map(schema))
		return error_at(reader->diag, node_pos(schema), "a schema must be a map, not %s",
				node_kind_name(schema));
	if (reader->depth > LIMIT_SHAPE_NESTING)
		return error_at(reader->diag, node_pos(schema),
				"schemas are nested past the limit of %d", LIMIT_SHAPE_NESTING);
	FIELD_EACH(field, schema)
		if (!shape_read_keyword(reader, shape, field_name(field), field->value))
			return false;
	if (reader->in_crd) {
		infer_merging(shape);
		drop_defaulted(reader->arena, shape, node_get(schema, STR("properties")));
		set_mark(shape, MARK_KEEPS_UNKNOWN_FIELDS,
			 reader->keeps_unknown_fields &&
				 (shape->type == SCHEMA_OBJECT || shape->property_count));
	}
	return true;
}

struct schema_shape *shape_read(struct shape_reader *reader, const struct node *schema)
{
	struct schema_shape *shape = ARENA_NEW(reader->arena, struct schema_shape);

	reader->depth++;

	bool ok = read_keywords(reader, shape, schema);

	reader->depth--;
	return ok ? shape : NULL;
}
