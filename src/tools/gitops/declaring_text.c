/* What the text of one file declares. */
#include "base/core/memory.h"
#include "base/diag/line_index.h"
#include "tools/gitops/declaring_files.h"
#include "tools/gitops/repository_url.h"
#include "yaml/read/read.h"

static const struct declaring_type {
	struct str api_prefix, kind;
	bool is_flux;

	/*
	 * A patch has only a few fields of `spec`. An object is complete with the `needed` one, or
	 * with all the `others`, so that one misspelt field does not make it vanish.
	 */
	const char *needed, *others[2];
} types[] = {
	{STR_INIT("kustomize.toolkit.fluxcd.io/v"),
	 STR_INIT("Kustomization"),
	 true,
	 "sourceRef",
	 {"interval", "prune"}},
	{STR_INIT("fluxcd.controlplane.io/v"),
	 STR_INIT("ResourceSet"),
	 true,
	 "resources",
	 {"resourcesTemplate"}},
	{STR_INIT("fluxcd.controlplane.io/v"), STR_INIT("FluxInstance"), true, "sync"},
	{STR_INIT("argoproj.io/v"),
	 STR_INIT("Application"),
	 false,
	 "destination",
	 {"project", "source"}},
	{STR_INIT("argoproj.io/v"), STR_INIT("ApplicationSet"), false, "generators"},
};

static void add_path(struct arena *arena, struct declaring_file *file, const struct node *holder)
{
	struct str path = node_value(node_get(holder, STR("path")));
	struct str url = node_value(node_get(holder, STR("repoURL")));

	if (path.len)
		ARRAY_PUSH(arena, &file->paths,
			   (struct declared_path){str_copy(arena, path),
						  url.len ? repository_key(arena, url) : url});
}

static const struct declaring_type *type_of(const struct node *object)
{
	struct str api_version = node_text(node_get(object, STR("apiVersion")));
	struct str kind = node_text(node_get(object, STR("kind")));

	for (size_t i = 0; i < COUNT_OF(types); i++)
		if (str_eq(kind, types[i].kind) &&
		    str_starts_with(api_version, types[i].api_prefix))
			return &types[i];
	return NULL;
}

static bool is_complete(const struct declaring_type *type, const struct node *spec)
{
	bool has_others = type->others[0] != NULL;

	for (size_t i = 0; i < COUNT_OF(type->others) && type->others[i]; i++)
		has_others &= node_get(spec, str_from(type->others[i])) != NULL;
	return has_others || node_get(spec, str_from(type->needed));
}

/* Returns whether the object declares anything. */
static bool add_object(struct arena *arena, struct declaring_file *file, const struct node *object)
{
	const struct declaring_type *type = type_of(object);
	const struct node *spec = node_get(object, STR("spec"));
	const struct node *items = node_get(object, STR("items"));
	const struct node *sources = node_get(spec, STR("sources"));
	struct str synced = node_value(node_get(node_get(spec, STR("sync")), STR("path")));
	bool has_item = false;

	ITEM_EACH(item, items)
		has_item |= add_object(arena, file, *item);
	if (!type)
		return has_item;
	file->is_flux |= type->is_flux;
	file->is_template |=
		!node_is_scalar(node_get(node_get(object, STR("metadata")), STR("name")));
	if (!is_complete(type, spec))
		return true;
	file->is_complete = true;
	if (synced.len)
		ARRAY_PUSH(arena, &file->synced_paths, str_copy(arena, synced));
	add_path(arena, file, type->is_flux ? spec : node_get(spec, STR("source")));
	ITEM_EACH(source, sources)
		add_path(arena, file, *source);
	return true;
}

/* Most files are ruled out by their text, which is much cheaper than parsing them. */
static const struct declaring_type *mentioned_type(struct str text)
{
	if (!str_contains(text, STR("fluxcd.")) && !str_contains(text, STR("argoproj.io/v")))
		return NULL;
	for (size_t i = 0; i < COUNT_OF(types); i++)
		if (str_contains(text, types[i].api_prefix) && str_contains(text, types[i].kind))
			return &types[i];
	return NULL;
}

static bool starts_with_action(struct str line)
{
	return str_starts_with(line, STR("{{")) || str_starts_with(line, STR("{%"));
}

/*
 * Valid manifests have `{{` in their strings too, as ApplicationSets do. So a file that does not
 * parse is a template only if an action is where the parser stops, or where no string can be.
 */
static bool fails_as_template(struct str text, const struct diagnostic *error)
{
	struct line_index line_index = {0};
	size_t error_line = error ? line_index_find(&line_index, error->pos).line : 0;
	struct str line;

	line_index_release(&line_index);
	for (size_t number = 1; text.len; number++) {
		str_cut(text, '\n', &line, &text);
		if (starts_with_action(number + 1 == error_line ? str_trim(line) : line))
			return true;
		if (number == error_line &&
		    (str_contains(line, STR("{{")) || str_contains(line, STR("{%"))))
			return true;
	}
	return false;
}

bool declaring_file_read(struct arena *arena, struct arena *scratch, struct declaring_file *file,
			 struct str text)
{
	struct diag ignored = {.arena = scratch};
	const struct source *raw = source_new(scratch, file->path, text);
	const struct source *source = source_as_utf8(scratch, &ignored, raw);
	const struct declaring_type *mentioned = mentioned_type(source ? source->text : text);
	struct yaml_documents documents = {0};
	bool found = false;

	if (!mentioned)
		return false;

	/* A file that has been broken must still be built, so that its error is reported. */
	if (!yaml_read_resources(scratch, &ignored, NULL, raw, &documents)) {
		file->is_flux = mentioned->is_flux;
		file->is_template |= fails_as_template(text, diag_first_error(&ignored));
		file->is_complete = true;
		return true;
	}
	ARRAY_EACH(root, &documents.roots)
		found |= add_object(arena, file, *root);
	return found;
}
