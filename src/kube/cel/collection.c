/* The members of lists and maps, and the input as CEL sees it. */
#include "base/core/buf.h"
#include "base/core/memory.h"
#include "base/text/base64.h"
#include "base/text/duration.h"
#include "kube/cel/functions.h"
#include "yaml/tree/scalar.h"

static struct cel_value typed_string(struct cel_run *run, struct str text, struct str format)
{
	struct cel_value value = cel_string(text);

	if (str_is(format, "duration")) {
		value.kind = CEL_DURATION;
		return duration_parse_loosely(text, &value.integer) ? value : cel_unknown();
	}
	if (str_is(format, "byte")) {
		value.kind = CEL_BYTES;
		return base64_decode(run->arena, text, &value.text) ? value : cel_unknown();
	}
	if (str_is(format, "date") || str_is(format, "date-time"))
		return cel_parse_timestamp(text, &value) ? value : cel_unknown();
	return value;
}

static struct cel_value typed_scalar(struct cel_run *run, const struct node *node,
				     const struct schema_facts *facts)
{
	struct str text = node_text(node);
	struct cel_value number = {CEL_INT};

	if (node_is_null(node))
		return (struct cel_value){CEL_NULL};
	if (node->tag == TAG_BOOL)
		return cel_bool(str_is(text, "true"));
	if (!node_is_number(node)) {
		if (!cel_spend(run, text.len / CEL_BYTES_PER_COST) ||
		    (run->input->is_placeholder && run->input->is_placeholder(node)))
			return cel_unknown();
		return typed_string(run, text, facts->int_or_string ? STR("") : facts->format);
	}
	if (facts->type != SCHEMA_NUMBER && scalar_to_int(text, &number.integer))
		return number;
	number.kind = CEL_DOUBLE;
	return scalar_to_float(text, &number.real) ? number : cel_unknown();
}

struct cel_value cel_from_node(struct cel_run *run, const struct node *node,
			       const struct schema *schema)
{
	struct schema_facts facts = schema ? schema_describe(schema) : (struct schema_facts){0};
	struct cel_collection collection = {node, schema, .count = node->len};

	if (node_is_scalar(node))
		return typed_scalar(run, node, &facts);
	if (str_is(facts.list_type, "set"))
		collection.list_type = LIST_SET;
	else if (str_is(facts.list_type, "map"))
		collection.list_type = LIST_KEYED;
	return (struct cel_value){node_is_map(node) ? CEL_MAP : CEL_LIST, .collection = collection};
}

/* A default has no source, and so is no place to point at. */
static void note_read(struct cel_run *run, const struct node *node)
{
	if (!node->source)
		return;
	run->reads.last = node;
	if (!node_shares_text(node, run->input->self))
		run->reads.last_patched = node;
}

static struct cel_value field_value(struct cel_run *run, const struct schema *object,
				    const struct field *field)
{
	struct diag ignored = {.arena = run->arena};
	bool at_key = !node_is_scalar(field->value) && node_shares_text(&field->key, field->value);

	note_read(run, at_key ? &field->key : field->value);
	return cel_from_node(
		run, field->value,
		schema_field(run->input->schemas, &ignored, object, field_name(field)));
}

struct cel_value cel_item(struct cel_run *run, struct cel_value collection, size_t index)
{
	const struct cel_collection *members = &collection.collection;
	struct diag ignored = {.arena = run->arena};

	if (!cel_spend(run, 1))
		return cel_unknown();
	if (!members->node)
		return members->items[collection.kind == CEL_MAP ? 2 * index + 1 : index];
	if (collection.kind == CEL_MAP)
		return field_value(run, members->schema, &members->node->fields[index]);
	note_read(run, members->node->items[index]);
	return cel_from_node(run, members->node->items[index],
			     schema_items(run->input->schemas, &ignored, members->schema));
}

struct cel_value cel_key(struct cel_run *run, struct cel_value map, size_t index)
{
	if (!map.collection.node)
		return map.collection.items[2 * index];

	const struct node *key = &map.collection.node->fields[index].key;

	note_read(run, key);
	return cel_from_node(run, key, NULL);
}

struct cel_value cel_append_items(struct cel_run *run, struct cel_values *items,
				  struct cel_value list)
{
	for (size_t i = 0; i < list.collection.count; i++) {
		struct cel_value item = cel_item(run, list, i);

		if (cel_is_fault(item))
			return item;
		ARRAY_PUSH(run->arena, items, item);
	}
	return list;
}

/* A field that is no identifier is written as in `x__dash__y`, and a keyword as in `__in__`. */
static struct str unescape_field(struct arena *arena, struct str name)
{
	static const struct {
		struct str escape, meaning;
	} escapes[] = {
		{STR_INIT("__underscores__"), STR_INIT("__")},
		{STR_INIT("__dot__"), STR_INIT(".")},
		{STR_INIT("__dash__"), STR_INIT("-")},
		{STR_INIT("__slash__"), STR_INIT("/")},
		{STR_INIT("__"), STR_INIT("")},
	};
	struct buf plain = {0};

	while (name.len) {
		size_t i = 0;

		while (i < COUNT_OF(escapes) && !str_strip_prefix(&name, escapes[i].escape))
			i++;
		if (i < COUNT_OF(escapes)) {
			buf_add(&plain, escapes[i].meaning);
		} else {
			buf_add_char(&plain, name.ptr[0]);
			name = str_skip(name, 1);
		}
	}
	return buf_finish(&plain, arena);
}

/* An object is a map whose schema names its fields. A null in an object counts as absent. */
static struct cel_value lookup_field(struct cel_run *run, const struct cel_collection *map,
				     struct str name)
{
	bool is_object = map->schema && schema_field_count(map->schema);

	if (is_object && str_contains(name, STR("__")) && !schema_declares_field(map->schema, name))
		name = unescape_field(run->arena, name);

	const struct field *field = node_find(map->node, name);

	if (!field || (is_object && node_is_null(field->value))) {
		bool is_plain_map =
			map->schema && schema_describe(map->schema).describes_other_fields;

		return run->input->omits_defaults && !is_plain_map ? cel_unknown() : cel_none();
	}
	if (field->value == run->input->uncertain)
		return cel_unknown();

	/* A field is known to be there even if its value is not known. */
	struct cel_value value = field_value(run, map->schema, field);

	return (struct cel_value){CEL_OPTIONAL,
				  .present = arena_copy(run->arena, &value, sizeof(value))};
}

struct cel_value cel_lookup(struct cel_run *run, struct cel_value map, struct cel_value key)
{
	if (cel_is_fault(key))
		return key;
	if (map.collection.node)
		return key.kind == CEL_STRING && cel_spend(run, key.text.len / CEL_BYTES_PER_COST)
			       ? lookup_field(run, &map.collection, key.text)
			       : cel_unknown();
	for (size_t i = 0; i < map.collection.count; i++) {
		struct cel_value same = cel_equal(run, cel_key(run, map, i), key);

		if (!cel_is(same, false))
			return cel_is_fault(same) ? same : cel_some(run, cel_item(run, map, i));
	}
	return cel_none();
}
