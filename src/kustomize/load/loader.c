#include "kustomize/load/loader.h"

#include "base/core/limits.h"
#include "base/core/path.h"
#include "io/fs/view.h"
#include "io/net/url.h"
#include "kustomize/load/lookup.h"
#include "kustomize/load/remote_loader.h"

enum { MAX_CYCLE_STEPS_SHOWN = 8 };

void load_log_append(struct arena *arena, struct load_log *log, const struct load_log *more)
{
	ARRAY_EACH(path, &more->read)
		ARRAY_PUSH(arena, &log->read, *path);
	ARRAY_EACH(path, &more->probed)
		ARRAY_PUSH(arena, &log->probed, *path);
	log->unpinned |= more->unpinned;
	log->needs |= more->needs;
}

struct str loader_show(struct arena *arena, const struct loader *loader, struct str path)
{
	if (loader->clone)
		return remote_show(arena, loader->clone, path_from(arena, loader->root, path));
	if (!loader->shown_crosses_link || !path_climbs(path_clean(arena, path)))
		return path_from(arena, loader->shown, path);

	struct str shown = path_from(arena, loader->root, path);

	if (!path_is_absolute(loader->shown))
		path_relative(arena, fs_working_dir(loader->fs), shown, &shown);
	return shown;
}

const struct loader *loader_open(struct load_context *context, struct storage storage,
				 struct str target, bool root_only)
{
	return loader_open_near(context, storage, target, root_only, STR(""));
}

const struct loader *loader_open_near(struct load_context *context, struct storage storage,
				      struct str target, bool root_only, struct str known)
{
	struct fs *fs = storage.fs;
	struct loader start = {.fs = fs,
			       .remotes = storage.remotes,
			       .root = fs_working_dir(fs),
			       .shown = STR("."),
			       .root_only = root_only};
	struct lookup lookup = {context, &start, {target, NO_POS}};
	struct git_url url;

	if (git_url_parse(context->arena, target, &url))
		return remote_enter(context, storage, NULL, lookup.path, &url);
	if (!target.len) {
		error_at(context->diag, NO_POS, "the folder to build is an empty string");
		return NULL;
	}
	lookup.found = fs_find(fs, context->arena,
			       (struct fs_query){
				       .path = fs_absolute(fs, context->arena, target),
				       .known = known.len ? known : start.root,
				       .probed = context->log ? &context->log->probed : NULL,
			       });
	if (context->log)
		fs_add_view_inputs(fs, context->arena, lookup.found.path, false,
				   &context->log->probed);
	return lookup_folder(&lookup);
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
 * A base that equals or contains any folder of the chain so far is a cycle, whatever it lists.
 * Upstream: api/internal/loader/fileloader.go.
 */
static bool check_no_cycle(struct load_context *context, const struct loader *base, struct pos pos)
{
	const struct loader *visited = base->referrer;

	while (!path_is_within(visited->root, base->root)) {
		/* kustomize makes a new clone for each URL, so no folder before a URL can recur. */
		if (!visited->referrer || visited->url.len)
			return true;
		visited = visited->referrer;
	}
	if (str_eq(visited->root, base->root))
		return error_at(context->diag, pos, "cycle of bases: %s",
				describe_chain(context->arena, visited, base).ptr);
	error_at(context->diag, pos, "cycle of bases: `%.*s` contains `%.*s`, which is being built",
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
	if (path_is_absolute(path.text) && lookup->found.kind == FS_FOLDER) {
		error_at(context->diag, path.pos, "the path of a base cannot be absolute: `%.*s`",
			 STR_ARG(path.text));
		diag_hint(context->diag, "write it relative to the kustomization's folder");
		return NULL;
	}

	struct loader *base = lookup_folder(lookup);

	if (!base)
		return NULL;
	base->referrer = lookup->loader;
	base->url = STR("");
	base->depth++;
	if (!check_depth(context, lookup->loader, path.pos) ||
	    !check_no_cycle(context, base, path.pos))
		return NULL;
	return base;
}

const struct loader *loader_enter(struct load_context *context, const struct loader *loader,
				  struct located path)
{
	struct storage storage = {loader->fs, loader->remotes};
	struct git_url url;

	if (git_url_parse(context->arena, path.text, &url))
		return check_depth(context, loader, path.pos)
			       ? remote_enter(context, storage, loader, path, &url)
			       : NULL;

	struct lookup lookup = lookup_path(context, loader, path, LOOKUP_KIND);

	return enter_folder(&lookup);
}

struct fs_found loader_find(struct load_context *context, const struct loader *loader,
			    struct str path)
{
	return lookup_path(context, loader, (struct located){path}, LOOKUP_KIND).found;
}

static bool list_folder(const struct lookup *folder, struct fs_entries *entries)
{
	struct load_context *context = folder->context;
	int error = fs_list(folder->loader->fs, context->arena, folder->found.path, entries);

	if (context->log && !folder->loader->clone) {
		ARRAY_PUSH(context->arena, &context->log->probed, folder->found.path);
		fs_add_view_inputs(folder->loader->fs, context->arena, folder->found.path, true,
				   &context->log->probed);
	}
	return !error || error_at(context->diag, folder->path.pos, "cannot list `%.*s`: %s",
				  STR_ARG(folder->path.text), strerror(error));
}

bool loader_list(struct load_context *context, const struct loader *loader, struct located path,
		 struct fs_entries *entries)
{
	struct lookup folder = lookup_path(context, loader, path, LOOKUP_KIND);

	return list_folder(&folder, entries);
}

const struct source *loader_read(struct load_context *context, const struct loader *loader,
				 struct located path)
{
	if (url_is_http(path.text))
		return remote_read(context, loader, path);

	struct lookup lookup = lookup_path(context, loader, path, LOOKUP_TEXT);

	return lookup_source(&lookup);
}

/* A name with no extension is nearly always a folder, and trying to read it wastes two calls. */
static struct lookup lookup_file_or_folder(struct load_context *context,
					   const struct loader *loader, struct located path)
{
	if (!path_extension(path.text).len) {
		struct lookup lookup = lookup_path(context, loader, path, LOOKUP_KIND);

		if (lookup.found.kind != FS_FILE || lookup.found.text.ptr || lookup.found.error)
			return lookup;
	}
	return lookup_path(context, loader, path, LOOKUP_TEXT);
}

bool loader_resolve(struct load_context *context, const struct loader *loader, struct located path,
		    struct load_entry *entry)
{
	*entry = (struct load_entry){0};
	if (url_is_http(path.text))
		return remote_resolve(context, loader, path, entry);

	struct lookup lookup = lookup_file_or_folder(context, loader, path);
	struct git_url url;

	/* A local file can shadow a git URL, but a local folder cannot. */
	if (!lookup.found.text.ptr && git_url_parse(context->arena, path.text, &url))
		entry->base = loader_enter(context, loader, path);
	else if (lookup.found.kind == FS_FOLDER)
		entry->base = enter_folder(&lookup);
	else
		entry->file = lookup_source(&lookup);
	return entry->base || entry->file;
}

static bool is_schema_name(struct str name)
{
	struct str extension = path_extension(name);

	return str_is(extension, ".json") || str_is(extension, ".yaml") ||
	       str_is(extension, ".yml") || str_is(extension, ".pb");
}

static bool append_source(struct arena *arena, struct source_list *files, const struct source *file)
{
	if (file)
		ARRAY_PUSH(arena, files, file);
	return file != NULL;
}

static bool read_schema_folder(const struct lookup *folder, struct source_list *files)
{
	struct load_context *context = folder->context;
	struct located path = folder->path;
	struct fs_entries entries;
	size_t count_before = files->count;

	if (!list_folder(folder, &entries))
		return false;
	ARRAY_EACH(entry, &entries) {
		if (!is_schema_name(entry->name))
			continue;

		struct located name = {path_join(context->arena, path.text, entry->name), path.pos};
		struct lookup file = lookup_path(context, folder->loader, name, LOOKUP_TEXT);

		if (file.found.kind != FS_FOLDER &&
		    !append_source(context->arena, files, lookup_source(&file)))
			return false;
	}
	return files->count > count_before ||
	       error_at(context->diag, path.pos,
			"the schema folder `%.*s` has no .json, .yaml, .yml or .pb file",
			STR_ARG(path.text));
}

bool loader_read_schemas(struct load_context *context, const struct loader *loader,
			 struct located path, struct source_list *files)
{
	if (url_is_http(path.text))
		return append_source(context->arena, files, loader_read(context, loader, path));

	struct lookup lookup = lookup_file_or_folder(context, loader, path);

	if (lookup.found.kind == FS_FOLDER && path.text.len)
		return read_schema_folder(&lookup, files);
	return append_source(context->arena, files, lookup_source(&lookup));
}
