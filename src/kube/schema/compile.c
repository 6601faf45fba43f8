#include "kube/schema/compile.h"

#include <stdlib.h>

#include "kube/schema/extension_yaml.h"
#include "kube/schema/openapi_proto.h"
#include "kube/schema/wire.h"
#include "openapi.pb-c.h"

struct extensions {
	ARRAY_MEMBERS(Openapi__Extension *);
};

static void *message_new(struct arena *arena, const ProtobufCMessageDescriptor *type)
{
	void *message = arena_alloc(arena, type->sizeof_message);

	protobuf_c_message_init(type, message);
	return message;
}

static char *c_string(struct arena *arena, struct str text)
{
	return (char *)str_copy(arena, text).ptr;
}

/* Returns NULL for "", so that protobuf-c leaves the field out. */
static char *optional_string(struct arena *arena, struct str text)
{
	return text.len ? c_string(arena, text) : NULL;
}

static void add_extension(struct arena *arena, struct extensions *extensions, struct str name,
			  struct str yaml)
{
	Openapi__Extension *extension = message_new(arena, &openapi__extension__descriptor);

	extension->name = c_string(arena, name);
	extension->value = message_new(arena, &openapi__extension_value__descriptor);
	extension->value->yaml = (char *)yaml.ptr;
	ARRAY_PUSH(arena, extensions, extension);
}

static void add_string_extension(struct arena *arena, struct extensions *extensions,
				 struct str name, struct str text)
{
	struct buf yaml = {0};

	if (!text.len)
		return;
	extension_yaml_add_string(&yaml, text);
	add_extension(arena, extensions, name, buf_finish(&yaml, arena));
}

static void add_list_traits(struct arena *arena, struct extensions *extensions,
			    const struct list_traits *list)
{
	struct buf keys = {0};

	add_string_extension(arena, extensions, STR(EXTENSION_STRATEGY), list->strategy);
	add_string_extension(arena, extensions, STR(EXTENSION_MERGE_KEY), list->merge_key);
	add_string_extension(arena, extensions, STR(EXTENSION_LIST_TYPE), list->list_type);
	if (!list->has_map_keys)
		return;
	ARRAY_EACH(key, &list->map_keys) {
		buf_add(&keys, STR("- "));
		extension_yaml_add_string(&keys, *key);
	}
	if (!list->map_keys.count)
		buf_add(&keys, STR("[]\n"));
	add_extension(arena, extensions, STR(EXTENSION_MAP_KEYS), buf_finish(&keys, arena));
}

/* Appends a YAML map of group, kind and version. Lines after the first start with `indent`. */
static void add_type_name(struct buf *yaml, struct schema_type_name name, const char *indent)
{
	struct group_version parts = split_api_version(name.api_version);

	buf_add(yaml, STR("group: "));
	extension_yaml_add_string(yaml, parts.group);
	buf_printf(yaml, "%skind: ", indent);
	extension_yaml_add_string(yaml, name.kind);
	buf_printf(yaml, "%sversion: ", indent);
	extension_yaml_add_string(yaml, parts.version);
}

static void add_types(struct arena *arena, struct extensions *extensions,
		      const struct binding *bindings)
{
	struct str_list items = {0};
	struct buf yaml = {0};

	for (const struct binding *each = bindings; each; each = each->next_of_definition) {
		buf_add(&yaml, STR("- "));
		add_type_name(&yaml, each->type->name, "  ");
		ARRAY_PUSH(arena, &items, buf_finish(&yaml, arena));
	}
	str_list_sort(&items);
	add_extension(arena, extensions, STR(EXTENSION_TYPES), str_join(arena, &items, STR("")));
}

static Openapi__NamedSchema *named_schema(struct arena *arena, struct str name,
					  Openapi__Schema *schema)
{
	Openapi__NamedSchema *entry = message_new(arena, &openapi__named_schema__descriptor);

	entry->name = c_string(arena, name);
	entry->value = schema;
	return entry;
}

/* The caller fills in the `count` entries. */
static Openapi__NamedSchemas *named_schemas(struct arena *arena, size_t count)
{
	Openapi__NamedSchemas *named = message_new(arena, &openapi__named_schemas__descriptor);

	named->entries = ARENA_NEW_ARRAY(arena, Openapi__NamedSchema *, count);
	named->n_entries = count;
	return named;
}

static char **c_strings(struct arena *arena, const struct str *texts, size_t count)
{
	char **strings = ARENA_NEW_ARRAY(arena, char *, count);

	for (size_t i = 0; i < count; i++)
		strings[i] = c_string(arena, texts[i]);
	return strings;
}

static Openapi__Schema *encode(struct arena *arena, const struct declared_schema *declared,
			       const struct binding *bindings);

static void encode_subschemas(struct arena *arena, Openapi__Schema *schema,
			      const struct declared_schema *declared)
{
	if (declared->property_count)
		schema->properties = named_schemas(arena, declared->property_count);
	for (size_t i = 0; i < declared->property_count; i++) {
		const struct property *property = &declared->properties[i];

		schema->properties->entries[i] = named_schema(
			arena, property->name, encode(arena, property->declared, NULL));
	}
	if (declared->items) {
		schema->items = message_new(arena, &openapi__items__descriptor);
		schema->items->schemas = ARENA_NEW(arena, Openapi__Schema *);
		schema->items->schemas[0] = encode(arena, declared->items, NULL);
		schema->items->n_schemas = 1;
	}
	if (declared->other_fields) {
		schema->additional_properties =
			message_new(arena, &openapi__additional_properties__descriptor);
		schema->additional_properties->schema = encode(arena, declared->other_fields, NULL);
	}
}

static Openapi__Schema *encode(struct arena *arena, const struct declared_schema *declared,
			       const struct binding *bindings)
{
	Openapi__Schema *schema = message_new(arena, &openapi__schema__descriptor);
	struct extensions extensions = {0};

	schema->ref = optional_string(arena, declared->ref);
	schema->format = optional_string(arena, declared->format);
	schema->constraints = optional_string(arena, declared->constraints);
	schema->required = c_strings(arena, declared->required, declared->required_count);
	schema->n_required = declared->required_count;
	if (declared->type != SCHEMA_ANY) {
		struct str name = str_from(schema_type_names[declared->type]);

		schema->type = message_new(arena, &openapi__types__descriptor);
		schema->type->names = c_strings(arena, &name, 1);
		schema->type->n_names = 1;
	}
	encode_subschemas(arena, schema, declared);
	if (bindings)
		add_types(arena, &extensions, bindings);
	if (declared->list)
		add_list_traits(arena, &extensions, declared->list);
	for (enum schema_mark mark = 0; mark < MARK_COUNT; mark++)
		if (declared_schema_has_mark(declared, mark))
			add_extension(arena, &extensions, str_from(schema_mark_names[mark]),
				      STR("true\n"));
	schema->extensions = extensions.items;
	schema->n_extensions = extensions.count;
	return schema;
}

struct encoded_definition {
	const struct definition *definition;
	Openapi__NamedSchema *entry;
	size_t height; /* how many levels it lies above definitions of its name or types */
};

struct encoded_definitions {
	ARRAY_MEMBERS(struct encoded_definition);
};

/* Encodes the definitions, uppermost first. One that equals a definition above it is left out. */
static struct encoded_definitions encode_definitions(struct arena *arena,
						     const struct layer_list *layers)
{
	struct encoded_definitions all = {0};
	struct arena scratch = {0};
	struct map seen = {0};

	ARRAY_EACH(layer, layers) {
		for (size_t i = (*layer)->definitions.count; i > 0; i--) {
			struct definition *each = (*layer)->definitions.items[i - 1];
			const struct declared_schema *declared =
				layer_decode(*layer, each, &scratch);
			Openapi__NamedSchema *entry = named_schema(
				arena, each->name, encode(arena, declared, each->bindings));

			if (map_add_key(arena, &seen, wire_pack(arena, &entry->base)))
				ARRAY_PUSH(arena, &all, (struct encoded_definition){each, entry});
		}
	}
	arena_release(&scratch);
	return all;
}

/* Raises `upper` above `tops[key]`, the uppermost definition so far with that name or type. */
static void lay_over(struct arena *arena, struct map *tops, struct str key,
		     struct encoded_definition *upper)
{
	void **top = map_slot(arena, tops, key);
	const struct encoded_definition *lower = *top;

	if (lower && lower != upper && lower->height >= upper->height)
		upper->height = lower->height + 1;
	*top = upper;
}

static void measure_heights(struct arena *arena, struct encoded_definitions *downwards)
{
	struct map tops = {0};

	for (size_t i = downwards->count; i > 0; i--) {
		struct encoded_definition *each = &downwards->items[i - 1];

		lay_over(arena, &tops, each->definition->name, each);
		for (const struct binding *binding = each->definition->bindings; binding;
		     binding = binding->next_of_definition)
			lay_over(arena, &tops,
				 str_format(arena, "%.*s %.*s",
					    STR_ARG(binding->type->name.api_version),
					    STR_ARG(binding->type->name.kind)),
				 each);
	}
}

static int by_height_then_name(const void *left, const void *right)
{
	const struct encoded_definition *a = left, *b = right;

	if (a->height != b->height)
		return a->height < b->height ? -1 : 1;
	return str_compare(a->definition->name, b->definition->name);
}

/*
 * The definitions are sorted by name, except that each comes after those that it overrides. So
 * nothing is merged here, and a reader that keeps the last of each name keeps the one that wins.
 */
static Openapi__NamedSchemas *encode_all_definitions(struct arena *arena,
						     const struct layer_list *layers)
{
	struct encoded_definitions all = encode_definitions(arena, layers);
	Openapi__NamedSchemas *named = named_schemas(arena, all.count);

	measure_heights(arena, &all);
	if (all.count)
		qsort(all.items, all.count, sizeof(*all.items), by_height_then_name);
	for (size_t i = 0; i < all.count; i++)
		named->entries[i] = all.items[i].entry;
	return named;
}

static Openapi__NamedPath *encode_scope(struct arena *arena, const struct scope_path *scope)
{
	Openapi__NamedPath *entry = message_new(arena, &openapi__named_path__descriptor);
	Openapi__Operation *get = message_new(arena, &openapi__operation__descriptor);
	struct extensions extensions = {0};
	struct buf yaml = {0};

	add_type_name(&yaml, scope->type, "");
	add_extension(arena, &extensions, STR(EXTENSION_TYPES), buf_finish(&yaml, arena));
	get->extensions = extensions.items;
	get->n_extensions = extensions.count;
	entry->name = c_string(arena, scope->path);
	entry->value = message_new(arena, &openapi__path__descriptor);
	entry->value->get = get;
	return entry;
}

static Openapi__Paths *encode_scopes(struct arena *arena, const struct layer_list *layers)
{
	Openapi__Paths *paths = message_new(arena, &openapi__paths__descriptor);
	struct scope_paths scopes = list_scope_paths(arena, layers);

	paths->entries = ARENA_NEW_ARRAY(arena, Openapi__NamedPath *, scopes.count);
	ARRAY_EACH(scope, &scopes)
		paths->entries[paths->n_entries++] = encode_scope(arena, scope);
	return paths;
}

struct str compile_layers(struct arena *arena, const struct layer_list *layers)
{
	struct arena messages = {0};
	Openapi__Document document = OPENAPI__DOCUMENT__INIT;
	Openapi__Info info = OPENAPI__INFO__INIT;

	info.title = FORMAT_TITLE;
	info.version = FORMAT_VERSION;
	info.has_checksum = true;
	info.checksum =
		(ProtobufCBinaryData){CHECKSUM_BYTES, arena_zalloc(&messages, CHECKSUM_BYTES)};
	document.swagger = "2.0";
	document.info = &info;
	document.paths = encode_scopes(&messages, layers);
	document.definitions = encode_all_definitions(&messages, layers);

	struct str bytes = wire_pack(arena, &document.base);

	openapi_proto_set_checksum((char *)bytes.ptr, bytes.len);
	arena_release(&messages);
	return bytes;
}
