/* Upstream: kustomize/filters.go in fluxcd/pkg. */
#include "tools/flux/ignored_entries.h"

#include "base/core/path.h"
#include "io/git/git_url.h"
#include "io/net/url.h"
#include "kube/resource/read.h"
#include "kustomize/load/lookup.h"
#include "tools/flux/manifest_scan.h"

static struct ignore_verdict judge(const struct top_file_request *request, struct str entry,
				   bool is_folder)
{
	struct str path = path_join(request->context->arena, request->loader->root, entry);

	return ignore_files_judge(request->ignores, path, is_folder);
}

static bool is_ignored(const struct top_file_request *request, struct str entry, bool is_folder)
{
	return judge(request, entry, is_folder).reason != NOT_IGNORED;
}

/* A link counts as a file, whatever it leads to. */
static bool is_real_folder(const struct top_file_request *request, const struct lookup *lookup)
{
	struct arena *arena = request->context->arena;
	struct str path = path_join(arena, request->loader->root, lookup->path.text);

	return lookup->found.kind == FS_FOLDER &&
	       str_eq(path_base(lookup->found.path), path_base(path));
}

static bool holds_resources(const struct top_file_request *request, struct located entry)
{
	struct load_context *context = request->context;
	const struct source *file = loader_read(context, request->loader, entry);
	struct yaml_documents documents;

	if (!file || !yaml_read_resources(context->arena, context->diag, NULL, file, &documents))
		return false;
	ARRAY_EACH(root, &documents.roots)
		if (!resource_validate(context->diag, *root))
			return error_hint(context->diag,
					  "the Flux CLI skips this file only if there is some "
					  "pattern in a .sourceignore or --ignore-paths");
	return true;
}

bool flux_skip_ignored_manifests(const struct top_file_request *request,
				 struct located_list *entries)
{
	size_t kept = 0;

	ARRAY_EACH(entry, entries) {
		if (flux_is_manifest_name(entry->text) && is_ignored(request, entry->text, false)) {
			if (ignore_files_has_patterns(request->ignores))
				continue;
			if (!holds_resources(request, *entry))
				return false;
		}
		entries->items[kept++] = *entry;
	}
	entries->count = kept;
	return true;
}

/* The CLI looks for each entry below the folder, even one that kustomize would find elsewhere. */
static bool expect_local(const struct top_file_request *request, struct located entry)
{
	struct load_context *context = request->context;
	struct located local = {path_join(context->arena, STR("."), entry.text), entry.pos};
	struct git_url url;

	if ((!path_is_absolute(entry.text) && !git_url_parse(context->arena, entry.text, &url)) ||
	    lookup_path(context, request->loader, local, LOOKUP_KIND).found.kind != FS_MISSING)
		return true;
	error_at(context->diag, entry.pos,
		 "the Flux CLI takes only a relative path or a URL with a scheme here");
	return error_hint(context->diag, "a remote base can start with https:// or ssh://");
}

/* The build reports a missing entry, so only one that may be ignored is looked up here. */
static bool decide(const struct top_file_request *request, struct located entry, bool *keeps)
{
	*keeps = true;
	if (url_split(entry.text).scheme.len)
		return true;
	if (!expect_local(request, entry))
		return false;
	/* A pattern that matches a file also matches a folder of that name. */
	if (!judge(request, entry.text, true).pattern.len)
		return true;

	struct lookup lookup = lookup_path(request->context, request->loader, entry, LOOKUP_KIND);

	if (lookup.found.kind != FS_MISSING || lookup.found.crossed_link)
		*keeps = !is_ignored(request, entry.text, is_real_folder(request, &lookup));
	return true;
}

static bool drop_ignored(const struct top_file_request *request, struct located_list *entries)
{
	size_t kept = 0;

	ARRAY_EACH(entry, entries) {
		bool keeps;

		if (!decide(request, *entry, &keeps))
			return false;
		if (keeps)
			entries->items[kept++] = *entry;
	}
	entries->count = kept;
	if (!kept)
		ARRAY_CLEAR(entries);
	return true;
}

bool flux_drop_ignored_entries(const struct top_file_request *request, struct kustomization *top)
{
	return drop_ignored(request, &top->resources) && drop_ignored(request, &top->components) &&
	       drop_ignored(request, &top->crds);
}
