#include "kube/schema/enumerate.h"

#include <stdlib.h>

#include "base/core/buf.h"
#include "kube/schema/resolved_schema.h"

static bool is_list_type(struct arena *arena, const struct schemas *schemas,
			 struct schema_type_name name)
{
	if (!str_ends_with(name.kind, STR("List")) ||
	    schemas_know_scope(schemas, name.api_version, name.kind))
		return false;

	const struct schema *schema = schemas_find_type(schemas, &(struct diag){.arena = arena},
							name.api_version, name.kind);

	return schema && schema_declares_field(schema, STR("items"));
}

static void add_built_in_types(struct layer *all, enum builtin_id id)
{
	struct builtin_span rows = builtin_schemas[id].types;

	for (size_t i = rows.offset; i < rows.offset + rows.len; i++)
		layer_add_type(all, (struct schema_type_name){
					    builtin_name_at(builtin_types[i].api_version),
					    builtin_name_at(builtin_types[i].kind)});
}

static int by_kind_then_version(const void *left, const void *right)
{
	const struct schema_type_name *a = left, *b = right;
	int order = str_compare(a->kind, b->kind);

	return order ? order : str_compare(a->api_version, b->api_version);
}

struct type_names schemas_list_types(struct arena *arena, const struct schemas *schemas)
{
	struct layer all = {.arena = arena};
	struct type_names names = {0};

	for (const struct user_layer *user = schemas->id.lowest; user; user = user->above)
		ARRAY_EACH(type, &user->layer->types)
			layer_add_type(&all, (*type)->name);
	for (size_t i = 0; schemas->builtins[i] != BUILTIN_KUSTOMIZATION; i++)
		add_built_in_types(&all, schemas->builtins[i]);
	ARRAY_EACH(type, &all.types)
		if (!is_list_type(arena, schemas, (*type)->name))
			ARRAY_PUSH(arena, &names, (*type)->name);
	if (names.count)
		qsort(names.items, names.count, sizeof(*names.items), by_kind_then_version);
	return names;
}

bool schemas_is_kubernetes_type(struct schema_type_name name)
{
	for (enum builtin_id id = 0; id <= BUILTIN_NEWEST; id++)
		if (builtin_find_type(id, name))
			return true;
	return false;
}

struct schema_files schemas_list_files(struct arena *arena, const struct schemas *schemas)
{
	struct user_layers users = stack_user_layers(arena, schemas);
	struct schema_files files = {0};

	ARRAY_EACH(user, &users)
		ARRAY_PUSH(arena, &files,
			   (struct schema_file){(*user)->file.path, (*user)->layer->is_export});
	return files;
}

size_t schemas_chosen_version(const struct schemas *schemas)
{
	return schemas->id.version;
}

struct str_list schema_list_fields(struct arena *arena, const struct schema *object)
{
	ARRAY_OF(struct property) all = {0};
	struct str_list names = {0};

	for (; object; object = object->has_other_fields ? NULL : object->fallback)
		for (size_t i = 0; i < object->field_count; i++)
			ARRAY_PUSH(arena, &all, object->fields[i]);
	all.count = properties_sort(all.items, all.count);
	ARRAY_EACH(property, &all)
		ARRAY_PUSH(arena, &names, property->name);
	return names;
}

static void add_address(struct buf *key, const void *address)
{
	buf_add(key, (struct str){(const char *)&address, sizeof(address)});
}

struct str schema_key(struct arena *arena, const struct schema *schema)
{
	struct buf key = {0};

	for (; schema; schema = schema->fallback) {
		for (size_t i = 0; i < schema->part_count; i++)
			add_address(&key, schema->parts[i].declared);
		add_address(&key, NULL);
	}
	return buf_finish(&key, arena);
}
