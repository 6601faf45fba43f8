/* Upstream: findManifests in reposerver/repository/repository.go of Argo CD. */
#include "tools/argocd/directory_source.h"

#include "base/core/path.h"
#include "tools/argocd/file_pattern.h"
#include "tools/argocd/manifest_file.h"
#include "yaml/read/encoding.h"

#define SKIP_MARKER STR("+argocd:skip-file-rendering")

struct search {
	struct load_context *context;
	const struct loader *loader;
	struct pos pos;
	const struct directory_options *options;
	const struct regexp *include, *exclude; /* NULL matches nothing */
	struct argocd_part *part;
};

static const struct regexp *compile(struct load_context *context, struct located pattern)
{
	const struct regexp *regexp =
		pattern.text.len ? file_pattern_compile(context->arena, pattern) : NULL;

	if (pattern.text.len && !regexp)
		warning_at(context->diag, "bad-pattern", pattern.pos,
			   "the pattern `%.*s` is malformed, so it matches no file",
			   STR_ARG(pattern.text));
	return regexp;
}

static bool has_manifest_extension(struct str path)
{
	struct str extension = path_extension(path);

	return str_is(extension, ".yaml") || str_is(extension, ".yml") ||
	       str_is(extension, ".json") || str_is(extension, ".jsonnet");
}

static bool is_wanted(const struct search *search, struct str path, bool *wanted)
{
	struct diag *diag = search->context->diag;
	bool included = !search->options->include.text.len, excluded = false;

	*wanted = search->options->takes_any_extension || has_manifest_extension(path);
	if (!*wanted)
		return true;
	if ((search->include && !regexp_match(search->include, diag, path, &included)) ||
	    (search->exclude && !regexp_match(search->exclude, diag, path, &excluded)))
		return false;
	*wanted = included && !excluded;
	return true;
}

/* A link that leads to no regular file is passed over, unless it leaves the repository. */
static bool is_idle_link(const struct search *search, struct str path)
{
	struct fs_found found = loader_find(search->context, search->loader, path);

	return found.kind == FS_MISSING ? found.error == ENOENT : found.kind != FS_FILE;
}

static bool add_file(const struct search *search, struct str path)
{
	struct load_context *context = search->context;
	const struct source *file =
		loader_read(context, search->loader, (struct located){path, search->pos});

	file = file ? source_decoded(context->arena, context->diag, file) : NULL;
	if (!file || str_contains(file->text, SKIP_MARKER))
		return file != NULL;
	if (str_is(path_extension(path), ".jsonnet"))
		search->part->skipped =
			str_format(context->arena, "it has a Jsonnet file, %.*s", STR_ARG(path));

	/* For a step of this name, `explain` shows each value's own line. */
	ARRAY_PUSH(context->arena, &search->part->root.steps,
		   (struct root_step){STR("resources"), manifest_file_read, file, search->pos});
	return true;
}

static bool search_folder(const struct search *search, struct str folder);

static bool visit(const struct search *search, struct str path, enum fs_kind kind)
{
	bool wanted;

	if (kind == FS_FOLDER)
		return !search->options->recurses || str_is(path_base(path), ".git") ||
		       search_folder(search, path);
	if (!is_wanted(search, path, &wanted))
		return false;
	if (!wanted || kind == FS_SPECIAL || (kind == FS_LINK && is_idle_link(search, path)))
		return true;
	return add_file(search, path);
}

/* Paths are relative to the source's folder. */
static bool search_folder(const struct search *search, struct str folder)
{
	struct fs_entries entries;

	if (!loader_list(search->context, search->loader, (struct located){folder, search->pos},
			 &entries))
		return false;
	ARRAY_EACH(entry, &entries)
		if (!search->part->skipped.len &&
		    !visit(search, path_join(search->context->arena, folder, entry->name),
			   entry->kind))
			return false;
	return true;
}

bool directory_source_part(struct load_context *context, const struct loader *loader,
			   struct pos pos, const struct directory_options *options,
			   struct argocd_part *part)
{
	struct search search = {context, loader, pos, options, .part = part};

	search.include = compile(context, options->include);
	search.exclude = compile(context, options->exclude);
	return search_folder(&search, STR("."));
}
