#include "kube/schema/declared_schema.h"

#include <stdlib.h>

#include "base/core/memory.h"
#include "kube/schema/constraint_text.h"
#include "yaml/tree/scalar.h"

const char schema_mark_names[MARK_COUNT][40] = {
	[MARK_EMBEDDED_RESOURCE] = "x-kubernetes-embedded-resource",
	[MARK_INT_OR_STRING] = "x-kubernetes-int-or-string",
	[MARK_KEEPS_UNKNOWN_FIELDS] = "x-kubernetes-preserve-unknown-fields",
	[MARK_NULLABLE] = "x-nullable",
	[MARK_POD_SPEC] = "x-kustc-pod-spec",
	[MARK_WHOLE_TYPE] = "x-kustc-whole-type",
};

const char schema_type_names[][8] = {
	[SCHEMA_ANY] = "",
	[SCHEMA_OBJECT] = "object",
	[SCHEMA_ARRAY] = "array",
	[SCHEMA_STRING] = "string",
	[SCHEMA_INTEGER] = "integer",
	[SCHEMA_NUMBER] = "number",
	[SCHEMA_BOOLEAN] = "boolean",
};

enum schema_type schema_type_from_name(struct str name)
{
	for (size_t type = SCHEMA_OBJECT; type < COUNT_OF(schema_type_names); type++)
		if (str_is(name, schema_type_names[type]))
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

const struct declared_schema *declared_schema_property(const struct declared_schema *object,
						       struct str name)
{
	const struct property *property =
		object ? properties_find(object->properties, object->property_count, name) : NULL;

	return property ? property->declared : NULL;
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

enum keyword_value keyword_value_of(struct str keyword)
{
	if (str_is(keyword, "type"))
		return EXPECTS_STRING_OR_STRINGS;
	if (str_is(keyword, "properties"))
		return EXPECTS_NAMED_SCHEMAS;
	if (str_is(keyword, "items") || str_is(keyword, "additionalProperties"))
		return EXPECTS_SCHEMA;
	if (str_is(keyword, "required") || str_is(keyword, EXTENSION_MAP_KEYS))
		return EXPECTS_STRINGS;
	if (str_is(keyword, "$ref") || str_is(keyword, "format") ||
	    str_is(keyword, EXTENSION_STRATEGY) || str_is(keyword, EXTENSION_MERGE_KEY) ||
	    str_is(keyword, EXTENSION_LIST_TYPE))
		return EXPECTS_STRING;
	return EXPECTS_ANYTHING;
}

static bool is_list_of_scalars(const struct node *list)
{
	ITEM_EACH(item, list)
		if (!node_is_scalar(*item))
			return false;
	return node_is_list(list);
}

/* Returns, for a message, what `value` should have been, or NULL if it is valid. */
static const char *unmet_expectation(enum keyword_value expected, const struct node *value)
{
	switch (expected) {
	case EXPECTS_STRING:
		return node_is_scalar(value) ? NULL : "a string";
	case EXPECTS_STRINGS:
		return is_list_of_scalars(value) ? NULL : "a list of strings";
	case EXPECTS_STRING_OR_STRINGS:
		return node_is_scalar(value) || is_list_of_scalars(value) ? NULL : "a string";
	case EXPECTS_NAMED_SCHEMAS:
		return node_is_map(value) ? NULL : "a map";
	default:
		return NULL;
	}
}

static struct str copy_text(struct schema_reader *reader, const struct node *scalar)
{
	return str_copy(reader->arena, node_text(scalar));
}

static struct str_list copy_texts(struct schema_reader *reader, const struct node *list)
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

static void set_mark(struct declared_schema *schema, enum schema_mark mark, bool on)
{
	if (on)
		schema->marks |= 1U << mark;
}

static struct list_traits *list_traits(struct schema_reader *reader, struct declared_schema *schema)
{
	if (!schema->list)
		schema->list = ARENA_NEW(reader->arena, struct list_traits);
	return schema->list;
}

static void read_extension(struct schema_reader *reader, struct declared_schema *schema,
			   struct str name, const struct node *value)
{
	if (str_is(name, EXTENSION_STRATEGY)) {
		list_traits(reader, schema)->strategy = copy_text(reader, value);
	} else if (str_is(name, EXTENSION_MERGE_KEY)) {
		list_traits(reader, schema)->merge_key = copy_text(reader, value);
	} else if (str_is(name, EXTENSION_LIST_TYPE)) {
		list_traits(reader, schema)->list_type = copy_text(reader, value);
	} else if (str_is(name, EXTENSION_MAP_KEYS)) {
		list_traits(reader, schema)->map_keys = copy_texts(reader, value);
		schema->list->has_map_keys = true;
	} else {
		for (enum schema_mark mark = 0; mark < MARK_COUNT; mark++)
			set_mark(schema, mark,
				 str_is(name, schema_mark_names[mark]) && is_true(value));
	}
}

static bool read_properties(struct schema_reader *reader, struct declared_schema *schema,
			    const struct node *map)
{
	struct property *properties = ARENA_NEW_ARRAY(reader->arena, struct property, map->len);

	for (size_t i = 0; i < map->len; i++) {
		properties[i].name = copy_text(reader, &map->fields[i].key);
		properties[i].declared = declared_schema_read(reader, map->fields[i].value);
		if (!properties[i].declared)
			return false;
	}
	schema->properties = properties;
	schema->property_count = (uint32_t)properties_sort(properties, map->len);
	return true;
}

static bool read_subschema(struct schema_reader *reader, const struct node *value,
			   const struct declared_schema **inner)
{
	if (!node_is_map(value))
		return true;
	*inner = declared_schema_read(reader, value);
	return *inner != NULL;
}

bool declared_schema_read_keyword(struct schema_reader *reader, struct declared_schema *schema,
				  struct str keyword, const struct node *value)
{
	if (node_is_null(value) || str_is(keyword, "description"))
		return true;

	const char *expected = unmet_expectation(keyword_value_of(keyword), value);

	if (expected)
		return error_at(reader->diag, node_pos(value), "in a schema, %.*s must be %s",
				STR_ARG(keyword), expected);
	if (str_is(keyword, "properties"))
		return read_properties(reader, schema, value);
	if (str_is(keyword, "items"))
		return read_subschema(reader, value, &schema->items);
	if (str_is(keyword, "additionalProperties")) {
		set_mark(schema, MARK_KEEPS_UNKNOWN_FIELDS, is_true(value));
		return read_subschema(reader, value, &schema->other_fields);
	}

	if (str_is(keyword, "type")) {
		bool wrapped = node_is_list(value) && value->len == 1;

		schema->type = schema_type_from_name(node_text(wrapped ? value->items[0] : value));
	} else if (str_is(keyword, "$ref")) {
		schema->ref = copy_text(reader, value);
		schema->ref_offset = reader->base_offset + value->offset;
	} else if (str_is(keyword, "format")) {
		schema->format = copy_text(reader, value);
	} else if (str_is(keyword, "required")) {
		schema->required = copy_texts(reader, value).items;
		schema->required_count = value->len;
	} else if (str_is(keyword, "nullable")) {
		set_mark(schema, MARK_NULLABLE, is_true(value));
	} else if (str_starts_with(keyword, STR("x-"))) {
		read_extension(reader, schema, keyword, value);
	}
	return true;
}

/* A CRD cannot state a patch strategy or refer to a built-in type, so both are inferred. */
static void infer_merging(struct declared_schema *schema)
{
	const struct declared_schema *containers =
		declared_schema_property(schema, STR("containers"));
	struct list_traits *list = schema->list;

	set_mark(schema, MARK_POD_SPEC,
		 containers && declared_schema_property(containers->items, STR("name")) &&
			 declared_schema_property(containers->items, STR("image")));
	if (list && !list->strategy.len && str_is(list->list_type, "map") && list->map_keys.count)
		list->strategy = STR("merge");
}

/* An API server applies defaults before it validates, so a field with one is not required. */
static void drop_defaulted(struct arena *arena, struct declared_schema *schema,
			   const struct node *properties)
{
	struct str_list required = {0};

	for (size_t i = 0; i < schema->required_count; i++)
		if (!node_get(node_get(properties, schema->required[i]), STR("default")))
			ARRAY_PUSH(arena, &required, schema->required[i]);
	schema->required = required.items;
	schema->required_count = (uint32_t)required.count;
}

static bool read_keywords(struct schema_reader *reader, struct declared_schema *schema,
			  const struct node *node)
{
	if (!node_is_null(node) && !node_is_map(node))
		return error_at(reader->diag, node_pos(node), "a schema must be a map, not %s",
				node_kind_name(node));
	if (reader->depth > LIMIT_SCHEMA_NESTING)
		return error_at(reader->diag, node_pos(node),
				"schemas are nested past the limit of %d", LIMIT_SCHEMA_NESTING);
	FIELD_EACH(field, node)
		if (!declared_schema_read_keyword(reader, schema, field_name(field), field->value))
			return false;
	schema->constraints = constraint_text_of(reader, node);
	if (reader->in_crd) {
		infer_merging(schema);
		drop_defaulted(reader->arena, schema, node_get(node, STR("properties")));
		set_mark(schema, MARK_KEEPS_UNKNOWN_FIELDS,
			 reader->keeps_unknown_fields &&
				 (schema->type == SCHEMA_OBJECT || schema->property_count));
	}
	return true;
}

struct declared_schema *declared_schema_read(struct schema_reader *reader, const struct node *node)
{
	struct declared_schema *schema = ARENA_NEW(reader->arena, struct declared_schema);

	reader->depth++;

	bool ok = read_keywords(reader, schema, node);

	reader->depth--;
	return ok ? schema : NULL;
}
