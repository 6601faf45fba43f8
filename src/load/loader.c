#include "load/loader.h"

#include "load/lookup.h"
#include "util/buf.h"
#include "util/limits.h"
#include "util/path.h"

enum { MAX_CYCLE_STEPS_SHOWN = 8 };

struct str loader_show(struct arena *arena, const struct loader *loader, struct str path)
{
	if (!loader->shown_crosses_link || !path_climbs(path_clean(arena, path)))
		return path_from(arena, loader->shown, path);

	struct str shown = path_from(arena, loader->root, path);

	if (!path_is_absolute(loader->shown))
		path_relative(arena, fs_working_dir(loader->fs), shown, &shown);
	return shown;
}

/* The loader for the folder that `lookup` found. */
static struct loader *loader_at(const struct lookup *lookup)
{
	const struct loader *parent = lookup->loader;
	struct arena *arena = lookup->context->arena;
	struct loader *loader = arena_copy(arena, parent, sizeof(*parent));

	loader->root = lookup->found.path;
	loader->shown = loader_show(arena, parent, lookup->path.text);
	loader->shown_crosses_link |= lookup->found.crossed_link;
	return loader;
}

const struct loader *loader_open(struct load_context *context, struct fs *fs, struct str target,
				 bool root_only)
{
	struct loader start = {
		.fs = fs, .root = fs_working_dir(fs), .shown = STR("."), .root_only = root_only};
	struct lookup lookup = {context, &start, {target, NO_POS}};

	if (!target.len) {
		error_at(context->diag, NO_POS, "the folder to build is an empty string");
		return NULL;
	}
	lookup.found = fs_find(fs, context->arena,
			       (struct fs_query){
				       .path = fs_absolute(fs, context->arena, target),
				       .known = start.root,
				       .probed = context->log ? &context->log->probed : NULL,
			       });
	if (lookup.found.kind == FS_FOLDER)
		return loader_at(&lookup);
	lookup_report_no_folder(&lookup);
	return NULL;
}

/* "a -> b -> c" for the chain from `first` down to `last`, with a long middle left out. */
static struct str describe_chain(struct arena *arena, const struct loader *first,
				 const struct loader *last)
{
	struct str text = last->shown;

	for (size_t steps = 0; last != first; steps++) {
		bool elide = steps == MAX_CYCLE_STEPS_SHOWN && last->referrer != first;

		last = elide ? first : last->referrer;
		text = str_format(arena, "%.*s -> %s%.*s", STR_ARG(last->shown),
				  elide ? "... -> " : "", STR_ARG(text));
	}
	return text;
}

/*
 * A folder equal to or above any on the way here counts as a cycle, whatever it lists.
 * Upstream: api/internal/loader/fileloader.go.
 */
static bool check_no_cycle(struct load_context *context, const struct loader *base, struct pos pos)
{
	const struct loader *visited = base->referrer;

	while (visited && !path_is_within(visited->root, base->root))
		visited = visited->referrer;
	if (!visited)
		return true;
	if (str_eq(visited->root, base->root))
		return error_at(context->diag, pos, "cycle of bases: %s",
				describe_chain(context->arena, visited, base).ptr);
	error_at(context->diag, pos,
		 "cycle of bases: \"%.*s\" contains \"%.*s\", which is being built",
		 STR_ARG(base->shown), STR_ARG(visited->shown));
	return error_hint(context->diag,
			  "a base cannot lie above its overlay; move it to a folder of its own");
}

static bool check_depth(struct load_context *context, const struct loader *loader, struct pos pos)
{
	if (loader->depth < LIMIT_BASE_CHAIN)
		return true;
	return error_at(context->diag, pos, "the chain of bases is longer than the limit of %d",
			LIMIT_BASE_CHAIN);
}

static const struct loader *enter_folder(const struct lookup *lookup)
{
	struct load_context *context = lookup->context;
	struct located path = lookup->path;

	if (!path.text.len) {
		error_at(context->diag, path.pos, "the path is empty");
		return NULL;
	}
	if (lookup->found.kind != FS_FOLDER) {
		lookup_report_no_folder(lookup);
		return NULL;
	}
	if (path_is_absolute(path.text)) {
		error_at(context->diag, path.pos, "the path of a base cannot be absolute: \"%.*s\"",
			 STR_ARG(path.text));
		diag_hint(context->diag, "write it relative to the kustomization's folder");
		return NULL;
	}

	struct loader *base = loader_at(lookup);

	base->referrer = lookup->loader;
	base->depth++;
	if (!check_depth(context, lookup->loader, path.pos) ||
	    !check_no_cycle(context, base, path.pos))
		return NULL;
	return base;
}

const struct loader *loader_enter(struct load_context *context, const struct loader *loader,
				  struct located path)
{
	struct lookup lookup = lookup_path(context, loader, path, LOOKUP_KIND);

	return enter_folder(&lookup);
}

static const struct source *source_or_report(const struct lookup *lookup)
{
	const struct source *source = lookup_source(lookup);

	if (!source)
		lookup_report_no_file(lookup);
	return source;
}

const struct source *loader_read(struct load_context *context, const struct loader *loader,
				 struct located path)
{
	struct lookup lookup = lookup_path(context, loader, path, LOOKUP_TEXT);

	return source_or_report(&lookup);
}

/* A name without an extension is nearly always a folder's, and opening one wastes two calls. */
static struct lookup lookup_file_or_folder(struct load_context *context,
					   const struct loader *loader, struct located path)
{
	if (!path_extension(path.text).len) {
		struct lookup lookup = lookup_path(context, loader, path, LOOKUP_KIND);

		if (lookup.found.kind != FS_FILE)
			return lookup;
	}
	return lookup_path(context, loader, path, LOOKUP_TEXT);
}

bool loader_resolve(struct load_context *context, const struct loader *loader, struct located path,
		    struct load_entry *entry)
{
	struct lookup lookup = lookup_file_or_folder(context, loader, path);

	*entry = (struct load_entry){0};
	if (lookup.found.kind == FS_FOLDER)
		entry->base = enter_folder(&lookup);
	else
		entry->file = source_or_report(&lookup);
	return entry->base || entry->file;
}

static bool is_schema_name(struct str name)
{
	struct str extension = path_extension(name);

	return str_is(extension, ".json") || str_is(extension, ".yaml") ||
	       str_is(extension, ".yml") || str_is(extension, ".pb");
}

static bool append_source(const struct lookup *lookup, struct source_list *files)
{
	const struct source *file = source_or_report(lookup);

	if (file)
		ARRAY_PUSH(lookup->context->arena, files, file);
	return file != NULL;
}

static bool read_schema_folder(const struct lookup *folder, struct source_list *files)
{
	struct load_context *context = folder->context;
	struct located path = folder->path;
	struct fs_entries entries;
	size_t count_before = files->count;
	int error = fs_list(folder->loader->fs, context->arena, folder->found.path, &entries);

	if (context->log)
		ARRAY_PUSH(context->arena, &context->log->probed, folder->found.path);
	if (error)
		return error_at(context->diag, path.pos, "cannot list \"%.*s\": %s",
				STR_ARG(path.text), strerror(error));
	ARRAY_EACH(entry, &entries) {
		if (!is_schema_name(entry->name))
			continue;

		struct located name = {path_join(context->arena, path.text, entry->name), path.pos};
		struct lookup file = lookup_path(context, folder->loader, name, LOOKUP_TEXT);

		if (file.found.kind != FS_FOLDER && !append_source(&file, files))
			return false;
	}
	return files->count > count_before ||
	       error_at(context->diag, path.pos,
			"the schema folder \"%.*s\" has no .json, .yaml, .yml or .pb file",
			STR_ARG(path.text));
}

bool loader_read_schemas(struct load_context *context, const struct loader *loader,
			 struct located path, struct source_list *files)
{
	struct lookup lookup = lookup_file_or_folder(context, loader, path);

	if (lookup.found.kind == FS_FOLDER && path.text.len)
		return read_schema_folder(&lookup, files);
	return append_source(&lookup, files);
}
