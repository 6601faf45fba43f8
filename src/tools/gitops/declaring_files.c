#include "tools/gitops/declaring_files.h"

#include "base/core/memory.h"
#include "base/core/path.h"
#include "base/diag/line_index.h"
#include "kustomize/load/loader.h"
#include "tools/gitops/repository_url.h"
#include "yaml/read/read.h"

enum { READING_COST = 1 << 10 }; /* the cost of reading a file, for pool_announce */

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

bool is_manifest_name(struct str name)
{
	struct str extension = path_extension(name);

	return (str_is(extension, ".yaml") || str_is(extension, ".yml") ||
		str_is(extension, ".json")) &&
	       !is_kustomization_name(name);
}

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
		if (number == error_line
			    ? str_contains(line, STR("{{")) || str_contains(line, STR("{%"))
			    : starts_with_action(number + 1 == error_line ? str_trim(line) : line))
			return true;
	}
	return false;
}

static bool declares(struct arena *arena, struct arena *scratch, struct declaring_file *file,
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

struct walk {
	struct file_search search;
	struct diag *diag;
	bool enters_hidden;
	struct str_list hidden; /* the folders that were not entered for that reason */
	struct declaring_files candidates; /* every manifest, with only its path so far */
};

/* Clears the path of a candidate that declares nothing. */
static bool read_candidate(void *context, size_t index, struct arena *arena, struct diag *diag)
{
	const struct walk *walk = context;
	struct declaring_file *file = &walk->candidates.items[index];
	struct arena scratch = {0};
	struct str text;
	int error = fs_read(walk->search.asked->fs, &scratch, file->path, &text);
	bool ok = !error || error == ENOENT || error == EFBIG ||
		  error_at(diag, NO_POS, "cannot look for deployments in `%.*s`: %s",
			   STR_ARG(file->path), strerror(error));

	if (error || !declares(arena, &scratch, file, text))
		file->path = STR("");
	arena_release(&scratch);
	return ok;
}

static bool is_passed_over(struct walk *walk, struct str folder)
{
	const struct root_tree *asked = walk->search.asked;
	struct str base = path_base(folder), name;

	if (path_is_within(asked->real, folder))
		return false;
	if (str_is(base, ".git"))
		return true;
	if (str_starts_with(base, STR(".")) && !walk->enters_hidden) {
		ARRAY_PUSH(walk->diag->arena, &walk->hidden, folder);
		return true;
	}
	return root_selectors_exclude_any(walk->search.selectors) &&
	       path_relative(walk->diag->arena, asked->real, folder, &name) &&
	       root_is_excluded(walk->search.selectors, str_copy(walk->diag->arena, name));
}

static bool walk_folder(struct walk *walk, struct str folder, bool is_in_chart)
{
	struct arena *arena = walk->diag->arena;
	struct fs_entries entries;
	bool is_chart = false, has_kustomization = false;
	int error = fs_list(walk->search.asked->fs, arena, folder, &entries);

	if (error && error != ENOENT) {
		error_at(walk->diag, NO_POS, "cannot look for deployments in `%.*s`: %s",
			 STR_ARG(folder), strerror(error));
		return error_hint(walk->diag, "--exclude leaves a folder out");
	}
	ARRAY_EACH(entry, &entries) {
		is_chart |= str_is(entry->name, "Chart.yaml");
		has_kustomization |= entry->kind != FS_FOLDER && is_kustomization_name(entry->name);
	}
	if (has_kustomization)
		ARRAY_PUSH(arena, &walk->candidates.kustomizations, (struct named_paths){folder});
	ARRAY_EACH(entry, &entries) {
		struct str path = path_join(arena, folder, entry->name);
		bool has_templates = is_in_chart || (is_chart && str_is(entry->name, "templates"));

		if (entry->kind == FS_FILE && is_manifest_name(entry->name))
			ARRAY_PUSH(
				arena, &walk->candidates,
				(struct declaring_file){
					path, .is_template = is_in_chart ||
							     str_is(entry->name, RENDERED_FILE)});
		else if (entry->kind == FS_FOLDER && !is_passed_over(walk, path) &&
			 !walk_folder(walk, path, has_templates))
			return false;
	}
	return true;
}

static bool read_kustomization(void *context, size_t index, struct arena *arena, struct diag *diag)
{
	const struct walk *walk = context;
	struct named_paths *named = &walk->candidates.kustomizations.items[index];

	(void)diag;
	*named = root_graph_named_paths(arena, walk->search.asked->fs, named->folder);
	return true;
}

/* Moves the candidates that declare something to `files`. */
static bool read_candidates(struct walk *walk, struct declaring_files *files)
{
	struct arena *arena = walk->diag->arena;

	pool_announce(walk->search.pool, walk->candidates.count * READING_COST);
	if (!pool_each(walk->search.pool, walk->candidates.count, read_candidate, walk, arena,
		       walk->diag))
		return false;
	ARRAY_EACH(file, &walk->candidates)
		if (file->path.len)
			ARRAY_PUSH(arena, files, *file);
	walk->candidates.count = 0;
	return true;
}

bool declaring_files_find(struct declaring_files *files, struct file_search search,
			  struct diag *diag)
{
	struct walk walk = {search, diag};

	*files = (struct declaring_files){0};
	if (!walk_folder(&walk, search.top, false) || !read_candidates(&walk, files))
		return false;
	walk.enters_hidden = !files->count;
	for (size_t i = 0; walk.enters_hidden && i < walk.hidden.count; i++)
		if (!is_passed_over(&walk, walk.hidden.items[i]) &&
		    !walk_folder(&walk, walk.hidden.items[i], false))
			return false;
	if (!read_candidates(&walk, files))
		return false;
	files->kustomizations = walk.candidates.kustomizations;
	return !files->count || pool_each(search.pool, files->kustomizations.count,
					  read_kustomization, &walk, diag->arena, diag);
}

static bool may_declare(struct arena *arena, struct fs *fs, struct str path)
{
	struct str text;

	return !fs_read(fs, arena, path, &text) &&
	       (str_is(path_base(path), "Chart.yaml") ||
		declares(arena, arena, &(struct declaring_file){path}, text));
}

bool declaring_files_are_same(struct fs *first, struct fs *second, const struct str_list *changed)
{
	struct arena arena = {0};
	bool are_same = true;

	for (size_t i = 0; are_same && i < changed->count; i++) {
		struct str path = changed->items[i];

		are_same =
			!is_manifest_name(path_base(path)) ||
			(!may_declare(&arena, first, path) && !may_declare(&arena, second, path));
		arena_reset(&arena);
	}
	arena_release(&arena);
	return are_same;
}
