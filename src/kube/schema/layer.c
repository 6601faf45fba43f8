#include "kube/schema/layer.h"

#include "base/core/buf.h"
#include "kube/schema/crd.h"
#include "kube/schema/openapi_json.h"
#include "kube/schema/openapi_proto.h"
#include "yaml/read/read.h"

struct definition *layer_find_definition(const struct layer *layer, struct str name)
{
	return map_get(&layer->by_name, name);
}

struct definition *layer_add_definition(struct layer *layer, struct str name)
{
	struct definition *definition = ARENA_NEW(layer->arena, struct definition);
	void **latest = map_slot(layer->arena, &layer->by_name, name);

	definition->name = name;
	definition->earlier = *latest;
	*latest = definition;
	ARRAY_PUSH(layer->arena, &layer->definitions, definition);
	return definition;
}

const struct layer_type *layer_find_type(const struct layer *layer, struct schema_type_name name)
{
	const struct map *kinds = map_get(&layer->by_api_version, name.api_version);

	return kinds ? map_get(kinds, name.kind) : NULL;
}

struct layer_type *layer_add_type(struct layer *layer, struct schema_type_name name)
{
	struct map *kinds = map_get(&layer->by_api_version, name.api_version);
	struct layer_type *type = kinds ? map_get(kinds, name.kind) : NULL;

	if (type)
		return type;
	type = ARENA_NEW(layer->arena, struct layer_type);
	type->name.api_version = str_copy(layer->arena, name.api_version);
	type->name.kind = str_copy(layer->arena, name.kind);
	if (!kinds) {
		kinds = ARENA_NEW(layer->arena, struct map);
		map_put(layer->arena, &layer->by_api_version, type->name.api_version, kinds);
	}
	map_put(layer->arena, kinds, type->name.kind, type);
	ARRAY_PUSH(layer->arena, &layer->types, type);
	return type;
}

void layer_bind(struct layer *layer, struct definition *definition, struct layer_type *type)
{
	if (type->latest && type->latest->definition == definition)
		return;

	struct binding *binding = ARENA_NEW(layer->arena, struct binding);

	*binding = (struct binding){type, definition, definition->bindings, type->latest};
	definition->bindings = binding;
	type->latest = binding;
}

/* Adds the type that a map of group, version and kind names. Returns NULL if it names none. */
static struct layer_type *add_type_named_by(struct layer *layer, const struct node *map)
{
	struct str group = node_value(node_get(map, STR("group")));
	struct str version = node_value(node_get(map, STR("version")));
	struct str kind = node_value(node_get(map, STR("kind")));
	struct buf api_version = {0};

	if (!version.len || !kind.len)
		return NULL;
	buf_add(&api_version, group);
	if (group.len)
		buf_add_char(&api_version, '/');
	buf_add(&api_version, version);

	struct layer_type *type =
		layer_add_type(layer, (struct schema_type_name){buf_str(&api_version), kind});

	buf_release(&api_version);
	return type;
}

void layer_bind_types(struct layer *layer, struct definition *definition, const struct node *types)
{
	ITEM_EACH(item, types) {
		struct layer_type *type = add_type_named_by(layer, *item);

		if (type)
			layer_bind(layer, definition, type);
	}
}

/* Upstream: findNamespaceability in kyaml/openapi/openapi.go. */
void layer_add_path(struct layer *layer, struct str path, const struct node *type_of_get)
{
	struct layer_type *type = add_type_named_by(layer, type_of_get);

	if (!type)
		return;
	if (str_contains(path, STR(NAMESPACED_PATH)))
		type->scope = SCOPE_NAMESPACED;
	else if (type->scope == SCOPE_UNKNOWN)
		type->scope = SCOPE_CLUSTER;
}

void layer_set_title(struct layer *layer, struct str title)
{
	layer->omits_defaults = str_is(title, SERVER_TITLE);
	layer->is_export = str_is(title, EXPORT_TITLE);
}

const struct declared_schema *layer_decode(struct layer *layer, struct definition *definition,
					   struct arena *scratch)
{
	if (definition->declared)
		return definition->declared;

	/* layer_read has checked the structure, so there is nothing left to report. */
	struct diag ignored = {.arena = scratch};
	struct schema_reader reader = {layer->arena, &ignored, definition->offset,
				       .omits_defaults = layer->omits_defaults};

	/* A checksum can be forged, and protobuf-c must never meet unverified bytes. */
	if (layer->encoding == ENCODING_JSON)
		definition->declared = openapi_json_decode(&reader, scratch, definition->encoded);
	else if (!layer->has_checksum || openapi_proto_verify_definition(definition->encoded))
		definition->declared = openapi_proto_decode(&reader, scratch, definition->encoded);
	if (!definition->declared)
		definition->declared = ARENA_NEW(layer->arena, struct declared_schema);
	arena_reset(scratch);
	return definition->declared;
}

static bool is_openapi(const struct node *document)
{
	return node_get(document, STR("swagger")) || node_get(document, STR("definitions")) ||
	       node_is_map(node_get(document, STR("paths")));
}

static bool read_openapi(struct layer *layer, struct diag *diag, const struct node *document)
{
	const struct node *definitions = node_get(document, STR("definitions"));
	const struct node *paths = node_get(document, STR("paths"));
	const struct node *newer = node_get(document, STR("openapi"));

	layer_set_title(layer, node_text(node_get(node_get(document, STR("info")), STR("title"))));

	struct schema_reader reader = {layer->arena, diag, .omits_defaults = layer->omits_defaults};

	if (newer && !definitions)
		return error_at(diag, node_pos(newer), "this is OpenAPI v3; a schema must be v2") ||
		       error_hint(diag, "use the output of `kustc openapi fetch`, or the CRDs");
	if (!node_is_null(definitions) && !node_is_map(definitions))
		return error_at(diag, node_pos(definitions), "definitions must be a map, not %s",
				node_kind_name(definitions));
	FIELD_EACH(field, definitions) {
		struct definition *definition =
			layer_add_definition(layer, str_copy(layer->arena, field_name(field)));

		definition->offset = field->value->offset;
		definition->declared = declared_schema_read(&reader, field->value);
		if (!definition->declared)
			return false;
		definition->alias = definition->declared->ref;
		layer_bind_types(layer, definition, node_get(field->value, STR(EXTENSION_TYPES)));
	}
	FIELD_EACH(path, paths)
		layer_add_path(layer, field_name(path),
			       node_get(node_get(path->value, STR("get")), STR(EXTENSION_TYPES)));
	return true;
}

/* Other manifests may stand among CRDs, as they do in a project's install file. */
static bool read_documents(struct layer *layer, struct diag *diag, const struct source *file,
			   const struct node_list *documents)
{
	size_t used = 0;

	ARRAY_EACH(document, documents) {
		bool openapi = is_openapi(*document);

		if (openapi ? !read_openapi(layer, diag, *document)
			    : !crd_read(layer, diag, *document, &used))
			return false;
		/* kustomize reads only the first document of a file. */
		if (document == documents->items)
			layer->is_manifests = !openapi;
		used += openapi;
	}
	if (used)
		return true;
	return error_at(diag, ((struct pos){file, 0}), "this file is not a schema") ||
	       error_hint(diag, "expected an OpenAPI v2 document with definitions, or CRDs");
}

static bool read_text(struct layer *layer, struct diag *diag, const struct source *file,
		      struct arena *scratch)
{
	struct yaml_documents documents = {0};
	struct node *root = NULL;

	if (!str_starts_with(str_trim_start(file->text), STR("{")))
		return yaml_read_resources(scratch, diag, NULL, file, &documents) &&
		       read_documents(layer, diag, file, &documents.roots);
	if (openapi_json_index(layer, scratch, file->text))
		return true;

	/* The file holds CRDs, or is unusual or malformed. Start again with the full reader. */
	*layer = (struct layer){.arena = layer->arena, .text = layer->text};
	if (!json_read(scratch, diag, file, &root))
		return false;
	ARRAY_PUSH(scratch, &documents.roots, root);
	return read_documents(layer, diag, file, &documents.roots);
}

/* A protobuf file has a control byte early on, while text has none unless it is UTF-16. */
static bool looks_binary(struct str bytes)
{
	enum { SAMPLE_BYTES = 512 };

	if (str_starts_with(bytes, STR("\xff\xfe")) || str_starts_with(bytes, STR("\xfe\xff")))
		return false;
	for (size_t i = 0; i < bytes.len && i < SAMPLE_BYTES; i++) {
		unsigned char byte = (unsigned char)bytes.ptr[i];

		if (byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r')
			return true;
	}
	return false;
}

static bool read_by_content(struct layer *layer, struct diag *diag, const struct source *file,
			    struct arena *scratch)
{
	if (looks_binary(file->text)) {
		layer->text = file->text;
		layer->encoding = ENCODING_PROTOBUF;
		return openapi_proto_index(layer, scratch, file->text) ||
		       error_at(diag, NO_POS,
				"%.*s is cut short, damaged or not an OpenAPI v2 protobuf document",
				STR_ARG(file->path));
	}
	/* Checking all of a large JSON document for UTF-8 would cost as much as indexing it. */
	if (!str_starts_with(file->text, STR("{")))
		file = source_as_utf8(layer->arena, diag, file);
	if (!file)
		return false;
	layer->text = file->text;
	return read_text(layer, diag, file, scratch);
}

bool layer_read(struct layer *layer, struct diag *diag, const struct source *file)
{
	/* Warnings on the YAML are dropped: they are about resources that kustomize would lose. */
	struct diag tentative = diag_tentative(diag);
	struct arena scratch = {0};
	bool ok = read_by_content(layer, &tentative, file, &scratch);

	if (!ok) {
		diag_take(diag, &tentative);
		arena_adopt(diag->arena, &scratch);
	}
	arena_release(&scratch);
	return ok;
}
