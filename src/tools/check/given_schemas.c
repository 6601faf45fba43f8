#include "tools/check/given_schemas.h"

#include "base/core/path.h"
#include "io/fs/fs.h"
#include "kube/schema/describe.h"

bool schemas_have_whole_type(const struct schemas *schemas, struct arena *scratch,
			     const struct resource_id *id)
{
	struct diag ignored = {.arena = scratch};

	return schemas_know_scope(schemas, id->api_version, id->gvk.kind) &&
	       schemas_find_type(schemas, &ignored, id->api_version, id->gvk.kind);
}

static struct fs_found find(struct given_schemas *given, struct str path)
{
	struct fs *fs = given->loader->fs;

	return fs_find(fs, &given->arena,
		       (struct fs_query){.path = fs_absolute(fs, &given->arena, path)});
}

static const struct source *read_file(struct given_schemas *given, struct diag *diag,
				      struct str path)
{
	struct load_context load = {.arena = &given->arena, .diag = diag, .log = &given->log};

	return loader_read(&load, given->loader, (struct located){path});
}

static bool add_file(struct given_schemas *given, struct diag *diag, const struct schemas *schemas,
		     struct str path)
{
	const struct source *file = read_file(given, diag, path);

	if (!file || !schemas_add_file(schemas, diag, file))
		return false;
	ARRAY_PUSH(&given->arena, &given->files, file);
	return true;
}

static bool has_schema_extension(struct str name)
{
	struct str extension = path_extension(name);

	return str_is(extension, ".json") || str_is(extension, ".yaml") ||
	       str_is(extension, ".yml") || str_is(extension, ".pb");
}

static bool add_folder(struct given_schemas *given, struct diag *diag,
		       const struct schemas *schemas, struct str path, struct str real)
{
	struct diag ignored = {.arena = &given->arena};
	struct fs_entries entries;
	int error = fs_list(given->loader->fs, &given->arena, real, &entries);
	bool has_schema = false, has_folder = false;

	if (error)
		return error_at(diag, NO_POS, "cannot list `%.*s`: %s", STR_ARG(path),
				strerror(error));
	ARRAY_EACH(entry, &entries) {
		struct str inner = path_join(&given->arena, path, entry->name);

		if (str_starts_with(entry->name, STR(".")))
			continue;
		if ((entry->kind == FS_LINK ? find(given, inner).kind : entry->kind) == FS_FOLDER)
			has_folder = true;
		else if (has_schema_extension(inner) && add_file(given, &ignored, schemas, inner))
			has_schema = true;
		else
			ARRAY_PUSH(&given->arena, &given->passed_over, inner);
	}
	if (has_folder)
		ARRAY_PUSH(&given->arena, &given->catalogues, path);
	if (has_folder || has_schema)
		return true;
	error_at(diag, NO_POS, "the folder `%.*s` holds no schema", STR_ARG(path));
	return error_hint(diag, "expected CRDs, OpenAPI v2 documents, or GROUP/KIND_VERSION.json");
}

bool given_schemas_open(struct given_schemas *given, struct diag *diag, struct storage storage,
			const struct schemas *schemas, const struct str_list *paths)
{
	*given = (struct given_schemas){.lock = PTHREAD_MUTEX_INITIALIZER};
	if (!paths->count)
		return true;
	given->loader =
		loader_open(&(struct load_context){&given->arena, diag}, storage, STR("."), false);
	if (!given->loader)
		return false;
	ARRAY_EACH(path, paths) {
		struct fs_found found = find(given, *path);
		bool is_folder = path->len && found.kind == FS_FOLDER;

		if (is_folder ? !add_folder(given, diag, schemas, *path, found.path)
			      : !add_file(given, diag, schemas, *path))
			return false;
	}
	return true;
}

void given_schemas_close(struct given_schemas *given)
{
	arena_release(&given->arena);
}

const struct schemas *given_schemas_add(struct given_schemas *given, struct diag *diag,
					const struct schemas *schemas)
{
	pthread_mutex_lock(&given->lock);

	const struct schemas *sum = map_get_by_address(&given->stacks, schemas);

	if (!sum) {
		sum = schemas;
		for (size_t i = 0; sum && i < given->files.count; i++)
			sum = schemas_add_file(sum, diag, given->files.items[i]);
		map_put_by_address(&given->arena, &given->stacks, schemas, (void *)sum);
	}
	pthread_mutex_unlock(&given->lock);
	return sum;
}

/* Returns "" for a type whose names would lead out of the catalogue. */
static struct str path_in_catalogue(struct arena *arena, const struct gvk *type)
{
	struct str name = str_concat(arena, str_concat(arena, type->kind, STR("_")),
				     str_concat(arena, type->version, STR(".json")));
	struct str path = str_concat(arena, str_concat(arena, type->group, STR("/")), name);

	if (!type->group.len || type->group.ptr[0] == '.' || str_has_char(name, '/') ||
	    str_has_char(path, '\0'))
		return STR("");
	return str_lower(arena, path);
}

const struct schemas *given_schemas_look_up(struct given_schemas *given,
					    const struct schemas *schemas,
					    const struct resource_id *id)
{
	struct schema_type_name type = {id->api_version, id->gvk.kind};
	struct str name = path_in_catalogue(&given->arena, &id->gvk);

	for (size_t i = 0; name.len && i < given->catalogues.count; i++) {
		struct str path = path_join(&given->arena, given->catalogues.items[i], name);
		struct diag ignored = {.arena = &given->arena};

		if (find(given, path).kind == FS_MISSING)
			continue;

		const struct source *file = read_file(given, &ignored, path);
		const struct schemas *sum =
			file ? schemas_add_json_schema(schemas, &ignored, file, type) : NULL;

		if (sum)
			return sum;
		if (!str_list_has(&given->passed_over, path))
			ARRAY_PUSH(&given->arena, &given->passed_over, path);
	}
	return schemas;
}
