#include "tools/gitops/declaring_files.h"

#include "base/core/path.h"
#include "kustomize/load/loader.h"

enum { READING_COST = 1 << 10 }; /* the cost of reading a file, for pool_announce */

bool is_manifest_name(struct str name)
{
	struct str extension = path_extension(name);

	return (str_is(extension, ".yaml") || str_is(extension, ".yml") ||
		str_is(extension, ".json")) &&
	       !is_kustomization_name(name);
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

	if (error || !declaring_file_read(arena, &scratch, file, text))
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
		declaring_file_read(arena, arena, &(struct declaring_file){path}, text));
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
