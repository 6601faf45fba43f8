#include "tools/check/unlisted_files.h"

#include "base/core/lines.h"
#include "base/core/path.h"
#include "io/fs/fs.h"
#include "yaml/read/read.h"

struct manifest {
	struct str path;
	struct pos pos; /* of its first resource */
};

/* What was found in and below the folder of one kustomization. */
struct folder_search {
	struct str folder, shown_kustomization;
	ARRAY_OF(struct manifest) manifests;
};

struct searcher {
	const struct unlisted_files *files;
	struct search_options options;
	struct arena *arena, *scratch; /* for the results, and for all else */
	struct folder_search *search;
};

/* `path` lives in the arena of `files`. */
static void record_kustomization(struct unlisted_files *files, struct str path, enum build_use use)
{
	void **slot = map_slot(&files->arena, &files->uses, path_folder_prefix(path));

	if (!*slot)
		*slot = ARENA_NEW(&files->arena, enum build_use);

	enum build_use *best = *slot;

	if (use <= *best)
		return;
	*best = use;
	if (use == BUILD_CHECKED)
		ARRAY_PUSH(&files->arena, &files->kustomizations, path);
}

void unlisted_files_record(struct unlisted_files *files, const struct load_log *log,
			   enum build_use use)
{
	struct arena *arena = &files->arena;

	pthread_mutex_lock(&files->lock);
	ARRAY_EACH(path, &log->read) {
		struct str *kept = map_get(&files->read, *path);

		if (!kept) {
			kept = ARENA_NEW(arena, struct str);
			*kept = str_copy(arena, *path);
			map_put(arena, &files->read, *kept, kept);
		}
		if (path_is_absolute(*kept) && is_kustomization_name(path_base(*kept)))
			record_kustomization(files, *kept, use);
	}
	pthread_mutex_unlock(&files->lock);
}

/* Whether a build has read the file, or might have if it had finished. */
static bool may_be_read(const struct unlisted_files *files, struct str path)
{
	if (map_get(&files->read, path))
		return true;
	for (size_t i = 0; i < path.len; i++) {
		const enum build_use *use =
			path.ptr[i] == '/' ? map_get(&files->uses, str_slice(path, 0, i + 1))
					   : NULL;

		if (use && *use == BUILD_UNFINISHED)
			return true;
	}
	return false;
}

static struct str shown(const struct searcher *searcher, struct str path)
{
	if (!searcher->options.shows_absolute_paths)
		path_relative(searcher->scratch, fs_working_dir(searcher->files->fs), path, &path);
	return str_copy(searcher->arena, path);
}

static bool is_resource(const struct node *root)
{
	struct str api_version = node_text(node_get(root, STR("apiVersion")));

	return api_version.len && !str_starts_with(api_version, STR("kustomize.config.k8s.io/")) &&
	       node_text(node_get(root, STR("kind"))).len &&
	       (node_get(node_get(root, STR("metadata")), STR("name")) ||
		node_is_list(node_get(root, STR("items"))));
}

/* Returns NULL if the file is not YAML, or holds no resource. */
static const struct node *first_resource(struct fs *fs, struct arena *arena, struct str path)
{
	struct diag ignored = {.arena = arena};
	struct yaml_documents documents = {0};
	struct str text;

	if (fs_read(fs, arena, path, &text) != 0)
		return NULL;

	const struct source *file = source_as_utf8(arena, &ignored, source_new(arena, path, text));

	/* Most other files, such as dashboards, are ruled out without being parsed. */
	if (!file || !str_contains(file->text, STR("apiVersion")) ||
	    !yaml_read_resources(arena, &ignored, NULL, file, &documents))
		return NULL;
	ARRAY_EACH(root, &documents.roots)
		if (is_resource(*root))
			return *root;
	return NULL;
}

static void examine_file(const struct searcher *searcher, struct str path)
{
	struct arena *arena = searcher->arena;
	struct arena parsed = {0};
	const struct node *resource = first_resource(searcher->files->fs, &parsed, path);

	/* The note quotes no line, so it needs the text only as far as a comment on its own. */
	if (resource) {
		struct str text = resource->source->text;
		struct str before = str_slice(text, 0, text_line_end(text, resource->offset));
		struct source *file =
			source_new(arena, shown(searcher, path), str_copy(arena, before));

		file->secret = true;
		ARRAY_PUSH(arena, &searcher->search->manifests,
			   (struct manifest){str_copy(arena, path), {file, resource->offset}});
	}
	arena_release(&parsed);
}

static bool has_manifest_extension(struct str name)
{
	struct str extension = path_extension(name);

	return str_is(extension, ".yaml") || str_is(extension, ".yml") ||
	       str_is(extension, ".json");
}

static bool has_own_owner(const struct fs_entries *entries)
{
	ARRAY_EACH(entry, entries)
		if (is_kustomization_name(entry->name) || str_is(entry->name, "Chart.yaml"))
			return true;
	return false;
}

static void search_folder(const struct searcher *searcher, struct str folder, bool is_top)
{
	const struct search_options *options = &searcher->options;
	struct fs_entries entries;

	if (options->is_excluded(options->context, searcher->scratch, folder) ||
	    fs_list(searcher->files->fs, searcher->scratch, folder, &entries) != 0 ||
	    (!is_top && has_own_owner(&entries)))
		return;
	ARRAY_EACH(entry, &entries) {
		struct str path = path_join(searcher->scratch, folder, entry->name);

		if (str_starts_with(entry->name, STR(".")))
			continue;
		if (entry->kind == FS_FOLDER)
			search_folder(searcher, path, false);
		else if (entry->kind == FS_FILE && has_manifest_extension(entry->name) &&
			 !may_be_read(searcher->files, path))
			examine_file(searcher, path);
	}
}

static bool search_one(void *context, size_t index, struct arena *arena, struct diag *diag)
{
	struct searcher searcher = *(const struct searcher *)context;
	struct str kustomization = searcher.files->kustomizations.items[index];
	struct arena scratch = {0};

	(void)diag;
	searcher.arena = arena;
	searcher.scratch = &scratch;
	searcher.search = &searcher.files->searches.items[index];
	searcher.search->folder = path_dir(arena, kustomization);
	search_folder(&searcher, searcher.search->folder, true);
	if (searcher.search->manifests.count)
		searcher.search->shown_kustomization = shown(&searcher, kustomization);
	arena_release(&scratch);
	return true;
}

bool unlisted_files_search(struct unlisted_files *files, struct search_options options)
{
	struct diag unused = {.arena = &files->arena};
	size_t count = files->kustomizations.count;

	str_list_sort(&files->kustomizations);
	files->searches.items = ARENA_NEW_ARRAY(&files->arena, struct folder_search, count);
	files->searches.count = count;
	pool_each(options.pool, count, search_one, &(struct searcher){files, options},
		  &files->arena, &unused);
	ARRAY_EACH(search, &files->searches)
		if (search->manifests.count)
			return true;
	return false;
}

void unlisted_files_report(const struct unlisted_files *files, struct diag *diag)
{
	ARRAY_EACH(search, &files->searches) {
		ARRAY_EACH(manifest, &search->manifests) {
			struct str entry;

			if (may_be_read(files, manifest->path) ||
			    !path_relative(diag->arena, search->folder, manifest->path, &entry))
				continue;
			note_at(diag, UNLISTED_FILE_RULE, manifest->pos,
				"no root that was built reads this manifest");
			diag_hint(diag, "list `%.*s` in %.*s, or delete it", STR_ARG(entry),
				  STR_ARG(search->shown_kustomization));
		}
	}
}

void unlisted_files_release(struct unlisted_files *files)
{
	arena_release(&files->arena);
}
