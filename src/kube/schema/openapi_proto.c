#include "kube/schema/openapi_proto.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "kube/schema/extension_yaml.h"
#include "kube/schema/proto_constraints.h"
#include "kube/schema/wire.h"
#include "openapi.pb-c.h"

/* The fields that the index reads in place, numbered as in proto/openapi.proto. */
enum {
	DOCUMENT_INFO = 2,
	DOCUMENT_PATHS = 8,
	DOCUMENT_DEFINITIONS = 9,
	INFO_TITLE = 1,
	INFO_CHECKSUM = 1000,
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

/* Three messages lead from an object to a property, and from the document to a definition. */
enum { MESSAGES_PER_LEVEL = 3, DEEPEST_MESSAGE = (LIMIT_SCHEMA_NESTING + 1) * MESSAGES_PER_LEVEL };

bool openapi_proto_verify(struct str bytes)
{
	struct wire_field field;

	if (!wire_is_valid(bytes, &openapi__document__descriptor, DEEPEST_MESSAGE))
		return false;
	/* A file without definitions was cut at the end of a field, or is some other message. */
	while (wire_next(&bytes, &field))
		if (field.number == DOCUMENT_DEFINITIONS)
			return true;
	return false;
}

bool openapi_proto_verify_definition(struct str encoded)
{
	return wire_is_valid(encoded, &openapi__schema__descriptor,
			     DEEPEST_MESSAGE - MESSAGES_PER_LEVEL);
}

/* `info` is a part of `document`. */
static XXH128_canonical_t checksum_after(struct str document, struct str info)
{
	struct str rest = str_skip(document, (size_t)(info.ptr - document.ptr) + info.len);
	XXH128_canonical_t checksum;

	XXH128_canonicalFromHash(&checksum, XXH3_128bits(rest.ptr, rest.len));
	return checksum;
}

void openapi_proto_set_checksum(char *document, size_t len)
{
	struct str bytes = {document, len}, info = wire_find(bytes, DOCUMENT_INFO);
	XXH128_canonical_t checksum = checksum_after(bytes, info);

	memcpy(document + (wire_find(info, INFO_CHECKSUM).ptr - document), checksum.digest,
	       CHECKSUM_BYTES);
}

static bool matches_checksum(struct str document, struct str info)
{
	XXH128_canonical_t checksum = checksum_after(document, info);

	return str_eq(wire_find(info, INFO_CHECKSUM),
		      (struct str){(const char *)checksum.digest, CHECKSUM_BYTES});
}

/* Returns a message's x-kubernetes-group-version-kind, valid until the next call, or NULL. */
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
	struct str info = wire_find(bytes, DOCUMENT_INFO);
	struct wire_field field;

	layer->has_checksum = wire_find(info, INFO_CHECKSUM).len > 0;
	if (layer->has_checksum ? !matches_checksum(bytes, info) : !openapi_proto_verify(bytes))
		return false;
	layer_set_title(layer, wire_find(info, INFO_TITLE));
	while (wire_next(&definitions, &field))
		if (field.number == NAMED_SCHEMAS_ENTRIES)
			index_definition(layer, scratch, field.bytes);
	while (wire_next(&paths, &field))
		if (field.number == PATHS_ENTRIES)
			index_path(layer, scratch, field.bytes);
	return true;
}

static struct str copy_string(struct schema_reader *reader, const char *string)
{
	return string ? str_copy(reader->arena, str_from(string)) : STR("");
}

static struct declared_schema *convert(struct schema_reader *reader, struct arena *scratch,
				       const Openapi__Schema *schema);

static void convert_properties(struct schema_reader *reader, struct arena *scratch,
			       struct declared_schema *declared, const Openapi__NamedSchemas *named)
{
	struct property *properties =
		ARENA_NEW_ARRAY(reader->arena, struct property, named->n_entries);

	for (size_t i = 0; i < named->n_entries; i++) {
		properties[i].name = copy_string(reader, named->entries[i]->name);
		properties[i].declared = convert(reader, scratch, named->entries[i]->value);
	}
	declared->properties = properties;
	declared->property_count = (uint32_t)properties_sort(properties, named->n_entries);
}

static void convert_extension(struct schema_reader *reader, struct arena *scratch,
			      struct declared_schema *declared, const Openapi__Extension *extension)
{
	struct str name = str_from(extension->name);

	/* The types and the rules are read elsewhere. A value of the wrong kind counts as absent.
	 */
	if (extension->value && str_starts_with(name, STR("x-")) &&
	    !str_is(name, EXTENSION_TYPES) && !str_is(name, EXTENSION_VALIDATIONS))
		declared_schema_read_keyword(
			reader, declared, name,
			extension_yaml_read(scratch, str_from(extension->value->yaml)));
}

static struct declared_schema *convert(struct schema_reader *reader, struct arena *scratch,
				       const Openapi__Schema *schema)
{
	struct declared_schema *declared = ARENA_NEW(reader->arena, struct declared_schema);

	if (!schema)
		return declared;

	const Openapi__AdditionalProperties *others = schema->additional_properties;
	struct str *required = ARENA_NEW_ARRAY(reader->arena, struct str, schema->n_required);

	declared->ref = copy_string(reader, schema->ref);
	declared->format = copy_string(reader, schema->format);
	if (schema->type && schema->type->n_names == 1)
		declared->type = schema_type_from_name(str_from(schema->type->names[0]));
	if (schema->properties)
		convert_properties(reader, scratch, declared, schema->properties);
	for (size_t i = 0; i < schema->n_required; i++)
		required[i] = copy_string(reader, schema->required[i]);
	declared->required = required;
	declared->required_count = (uint32_t)schema->n_required;
	if (schema->items && schema->items->n_schemas == 1)
		declared->items = convert(reader, scratch, schema->items->schemas[0]);
	if (others && others->schema)
		declared->other_fields = convert(reader, scratch, others->schema);
	if (others && others->allowed)
		declared->marks |= 1U << MARK_KEEPS_UNKNOWN_FIELDS;
	for (size_t i = 0; i < schema->n_extensions; i++)
		convert_extension(reader, scratch, declared, schema->extensions[i]);
	if (schema->constraints)
		declared->constraints = copy_string(reader, schema->constraints);
	else if (schema->n_extensions || schema->base.n_unknown_fields)
		declared->constraints = proto_constraints_read(reader, scratch, schema);
	return declared;
}

struct declared_schema *openapi_proto_decode(struct schema_reader *reader, struct arena *scratch,
					     struct str encoded)
{
	const Openapi__Schema *schema = wire_unpack(scratch, &openapi__schema__descriptor, encoded);

	return schema ? convert(reader, scratch, schema) : NULL;
}
