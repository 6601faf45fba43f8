#include "kube/schema/openapi_proto.h"

#include "kube/schema/extension_yaml.h"
#include "kube/schema/wire.h"
#include "openapi.pb-c.h"

/* The fields that the index reads in place, numbered as in proto/openapi.proto. */
enum {
	DOCUMENT_PATHS = 8,
	DOCUMENT_DEFINITIONS = 9,
	PATHS_ENTRIES = 2,
	NAMED_SCHEMAS_ENTRIES = 1,
	ENTRY_NAME = 1, /* of a NamedPath, a NamedSchema or an Extension */
	ENTRY_VALUE = 2,
	PATH_GET = 2,
	OPERATION_EXTENSIONS = 13,
	SCHEMA_REF = 1,
	SCHEMA_EXTENSIONS = 31,
	EXTENSION_VALUE_YAML = 2,
};

/* A property lies three messages inside its object, and a definition inside its document. */
enum { MESSAGES_PER_SHAPE = 3, DEEPEST_MESSAGE = (LIMIT_SHAPE_NESTING + 1) * MESSAGES_PER_SHAPE };

bool openapi_proto_verify(struct str bytes)
{
	struct wire_field field;

	if (!wire_is_sound(bytes, &openapi__document__descriptor, DEEPEST_MESSAGE))
		return false;
	/* Without them, the file was cut just where a field ends, or is some other message. */
	while (wire_next(&bytes, &field))
		if (field.number == DOCUMENT_DEFINITIONS)
			return true;
	return false;
}

/* The x-kubernetes-group-version-kind of a message, or NULL. Valid until the next call. */
static const struct node *types_of(struct arena *scratch, struct str message, uint32_t extensions)
{
	struct wire_field field;

	while (wire_next(&message, &field)) {
		if (field.number != extensions ||
		    !str_is(wire_find(field.bytes, ENTRY_NAME), EXTENSION_TYPES))
			continue;
		arena_reset(scratch);
		return extension_yaml_read(scratch, wire_find(wire_find(field.bytes, ENTRY_VALUE),
							      EXTENSION_VALUE_YAML));
	}
	return NULL;
}

static void index_definition(struct layer *layer, struct arena *scratch, struct str entry)
{
	struct definition *definition = layer_add_definition(layer, wire_find(entry, ENTRY_NAME));

	definition->encoded = wire_find(entry, ENTRY_VALUE);
	definition->alias = wire_find(definition->encoded, SCHEMA_REF);
	layer_bind_types(layer, definition,
			 types_of(scratch, definition->encoded, SCHEMA_EXTENSIONS));
}

static void index_path(struct layer *layer, struct arena *scratch, struct str entry)
{
	struct str get = wire_find(wire_find(entry, ENTRY_VALUE), PATH_GET);

	layer_add_path(layer, wire_find(entry, ENTRY_NAME),
		       types_of(scratch, get, OPERATION_EXTENSIONS));
}

bool openapi_proto_index(struct layer *layer, struct arena *scratch, struct str bytes)
{
	struct str definitions = wire_find(bytes, DOCUMENT_DEFINITIONS);
	struct str paths = wire_find(bytes, DOCUMENT_PATHS);
	struct wire_field field;

	if (!openapi_proto_verify(bytes))
		return false;
	while (wire_next(&definitions, &field))
		if (field.number == NAMED_SCHEMAS_ENTRIES)
			index_definition(layer, scratch, field.bytes);
	while (wire_next(&paths, &field))
		if (field.number == PATHS_ENTRIES)
			index_path(layer, scratch, field.bytes);
	return true;
}

static struct str copy_string(struct shape_reader *reader, const char *string)
{
	return string ? str_copy(reader->arena, str_from(string)) : STR("");
}

static struct schema_shape *convert(struct shape_reader *reader, struct arena *scratch,
				    const Openapi__Schema *schema);

static void convert_properties(struct shape_reader *reader, struct arena *scratch,
			       struct schema_shape *shape, const Openapi__NamedSchemas *named)
{
	struct property *properties =
		ARENA_NEW_ARRAY(reader->arena, struct property, named->n_entries);

	for (size_t i = 0; i < named->n_entries; i++) {
		properties[i].name = copy_string(reader, named->entries[i]->name);
		properties[i].shape = convert(reader, scratch, named->entries[i]->value);
	}
	shape->properties = properties;
	shape->property_count = (uint32_t)properties_sort(properties, named->n_entries);
}

static void convert_required(struct shape_reader *reader, struct schema_shape *shape,
			     const Openapi__Schema *schema)
{
	struct str *required = ARENA_NEW_ARRAY(reader->arena, struct str, schema->n_required);

	for (size_t i = 0; i < schema->n_required; i++)
		required[i] = copy_string(reader, schema->required[i]);
	shape->required = required;
	shape->required_count = (uint32_t)schema->n_required;
}

static void convert_extension(struct shape_reader *reader, struct arena *scratch,
			      struct schema_shape *shape, const Openapi__Extension *extension)
{
	struct str name = str_from(extension->name);

	/* The index has read the types already. A value of the wrong kind counts as absent. */
	if (extension->value && str_starts_with(name, STR("x-")) && !str_is(name, EXTENSION_TYPES))
		shape_read_keyword(reader, shape, name,
				   extension_yaml_read(scratch, str_from(extension->value->yaml)));
}

static struct schema_shape *convert(struct shape_reader *reader, struct arena *scratch,
				    const Openapi__Schema *schema)
{
	struct schema_shape *shape = ARENA_NEW(reader->arena, struct schema_shape);

	if (!schema)
		return shape;

	const Openapi__AdditionalProperties *others = schema->additional_properties;

	shape->ref = copy_string(reader, schema->ref);
	shape->format = copy_string(reader, schema->format);
	if (schema->type && schema->type->n_names == 1)
		shape->type = shape_type_named(str_from(schema->type->names[0]));
	if (schema->properties)
		convert_properties(reader, scratch, shape, schema->properties);
	if (schema->n_required)
		convert_required(reader, shape, schema);
	if (schema->items && schema->items->n_schemas == 1)
		shape->items = convert(reader, scratch, schema->items->schemas[0]);
	if (others && others->schema)
		shape->other_fields = convert(reader, scratch, others->schema);
	if (others && others->allowed)
		shape->marks |= 1U << MARK_KEEPS_UNKNOWN_FIELDS;
	for (size_t i = 0; i < schema->n_extensions; i++)
		convert_extension(reader, scratch, shape, schema->extensions[i]);
	return shape;
}

static void *allocate_in_arena(void *arena, size_t size)
{
	return arena_alloc(arena, size);
}

static void leave_in_arena(void *arena, void *block)
{
	(void)arena;
	(void)block;
}

struct schema_shape *openapi_proto_decode(struct shape_reader *reader, struct arena *scratch,
					  struct str encoded)
{
	ProtobufCAllocator allocator = {allocate_in_arena, leave_in_arena, scratch};
	const Openapi__Schema *schema =
		openapi__schema__unpack(&allocator, encoded.len, (const uint8_t *)encoded.ptr);

	return schema ? convert(reader, scratch, schema) : NULL;
}
