#include "kustomize/load/remote_loader.h"

#include "base/core/path.h"
#include "io/fs/view.h"
#include "io/net/url.h"
#include "kustomize/load/lookup.h"
#include "kustomize/load/remotes.h"
#include "yaml/read/read.h"

struct str remote_show(struct arena *arena, const struct clone *clone, struct str path)
{
	if (!path_is_within(path, clone->root))
		return path;
	if (path.len == clone->root.len)
		return clone->shown;
	return str_format(arena, "%.*s/%.*s", STR_ARG(clone->shown),
			  STR_ARG(str_skip(path, clone->root.len)));
}

static void log_url(struct load_context *context, struct str shown, bool pinned)
{
	if (!context->log)
		return;
	ARRAY_PUSH(context->arena, &context->log->read, shown);
	context->log->unpinned |= !pinned;
}

/*
 * A URL is a cycle if, as written, it is a prefix of a URL earlier in the chain. Upstream:
 * api/internal/loader/fileloader.go.
 */
static bool check_no_url_cycle(struct load_context *context, const struct loader *referrer,
			       struct located written)
{
	for (; referrer; referrer = referrer->referrer)
		if (str_starts_with(referrer->url, written.text))
			return error_at(context->diag, written.pos,
					"cycle of bases: %s is named from within %s",
					url_redacted(context->arena, written.text).ptr,
					url_redacted(context->arena, referrer->url).ptr);
	return true;
}

static bool expect_remotes(struct load_context *context, const struct remotes *remotes,
			   struct pos pos)
{
	if (remotes)
		return true;
	load_record_need(context, NEEDS_NETWORK);
	return error_at(context->diag, pos, "this build may not fetch anything");
}

/* The result does not depend on a remote that is left out, so the log stays pinned. */
static bool leave_out(struct load_context *context, struct str url)
{
	log_url(context, url_redacted(context->arena, url), true);
	load_record_need(context, NEEDS_NETWORK);
	return true;
}

bool loader_leave_out_file(struct load_context *context, struct str path)
{
	return context->leaves_out & NEEDS_NETWORK && url_is_http(path) && leave_out(context, path);
}

bool loader_leave_out_entry(struct load_context *context, const struct loader *loader,
			    struct str path)
{
	struct git_url url;

	if (!(context->leaves_out & NEEDS_NETWORK))
		return false;
	if (url_is_http(path))
		return leave_out(context, path);

	struct lookup local = lookup_path(context, loader, (struct located){path}, LOOKUP_KIND);

	if (local.found.kind != FS_FILE && git_url_parse(context->arena, path, &url))
		return leave_out(context, path);
	return lookup_needs_submodule(&local);
}

/* A file:// URL would take a build that began in a view to any repository on the disk. */
static bool check_stays_in_view(struct load_context *context, const struct loader *referrer,
				struct pos pos, const struct git_url *url)
{
	if (!str_is(url->host, "file://"))
		return true;
	for (; referrer; referrer = referrer->referrer)
		if (fs_is_view(referrer->fs))
			return error_at(context->diag, pos,
					"a file:// URL leads outside the repository");
	return true;
}

const struct loader *remote_enter(struct load_context *context, struct storage storage,
				  const struct loader *referrer, struct located written,
				  const struct git_url *url)
{
	struct arena *arena = context->arena;

	if (url->forced_git)
		diag_add(context->diag, SEVERITY_DEPRECATION, "git-prefix", written.pos,
			 "the prefix `git::` is deprecated and has no effect; remove it");
	if (!expect_remotes(context, storage.remotes, written.pos) ||
	    !check_stays_in_view(context, referrer, written.pos, url) ||
	    !check_no_url_cycle(context, referrer, written))
		return NULL;
	log_url(context, url_redacted(arena, written.text), git_url_is_pinned(url));

	const struct clone *clone = remotes_clone(storage.remotes, context, written.pos, url);

	if (!clone)
		return NULL;

	struct loader top = {
		.fs = clone->fs,
		.remotes = storage.remotes,
		.referrer = referrer,
		.root = clone->root,
		.root_only = true,
		.clone = clone,
		.url = written.text,
		.depth = referrer ? referrer->depth + 1 : 0,
	};
	struct located folder = {path_join(arena, STR("."), url->path), written.pos};
	struct lookup lookup = lookup_path(context, &top, folder, LOOKUP_KIND);

	return lookup_folder(&lookup);
}

const struct source *remote_read(struct load_context *context, const struct loader *loader,
				 struct located url)
{
	struct str shown = url_redacted(context->arena, url.text), body;

	if (loader_leave_out_file(context, url.text))
		return source_new(context->arena, shown, STR(""));
	log_url(context, shown, false);
	if (!expect_remotes(context, loader->remotes, url.pos) ||
	    !remotes_download(loader->remotes, context, url, &body))
		return NULL;
	return source_new(context->arena, shown, body);
}

static bool holds_resources(const struct source *source)
{
	struct arena arena = {0};
	struct diag ignored = {.arena = &arena};
	struct yaml_documents documents = {0};
	bool holds = yaml_read_resources(&arena, &ignored, NULL, source, &documents);

	ARRAY_EACH(root, &documents.roots)
		holds = holds && (node_is_empty(*root) || node_get(*root, STR("kind")));
	arena_release(&arena);
	return holds;
}

static bool is_named_like_a_file(struct str url)
{
	struct str path, query;

	str_cut(url, '?', &path, &query);

	struct str extension = path_extension(path);

	return str_is(extension, ".yaml") || str_is(extension, ".yml") ||
	       str_is(extension, ".json");
}

/* A folder of a cached repository is no file, so the request that would find that out is saved. */
static const struct loader *enter_if_known(const struct load_context *context,
					   const struct loader *loader, struct located url)
{
	struct diag diag = diag_tentative(context->diag);
	struct load_log log = {0};
	struct load_context attempt = {context->arena, &diag, &log,
				       .look_ahead = context->look_ahead};
	struct git_url repository;

	if (!loader->remotes || !git_url_parse(context->arena, url.text, &repository) ||
	    !remotes_know_folder(loader->remotes, context->arena, &repository))
		return NULL;

	const struct loader *base = loader_enter(&attempt, loader, url);

	if (base)
		diag_take(context->diag, &diag);
	if (base && context->log)
		load_log_append(context->arena, context->log, &log);
	return base;
}

/*
 * Most URLs could be a file or a repository, and a git host serves a web page for the latter. So a
 * URL is a file only if it yields resources. Upstream: api/internal/target/kusttarget.go.
 */
bool remote_resolve(struct load_context *context, const struct loader *loader, struct located url,
		    struct load_entry *entry)
{
	entry->base = enter_if_known(context, loader, url);
	if (entry->base)
		return true;

	struct diag file_diag = diag_tentative(context->diag), git_diag = file_diag;
	struct load_context as_file = {context->arena, &file_diag,
				       .look_ahead = context->look_ahead};
	struct load_context as_git = {context->arena, &git_diag, context->log,
				      .look_ahead = context->look_ahead};
	const struct source *file = remote_read(&as_file, loader, url);
	struct git_url repository;

	if (!(file && holds_resources(file)) &&
	    git_url_parse(context->arena, url.text, &repository)) {
		unsigned needs = context->log ? context->log->needs : 0;

		entry->base = loader_enter(&as_git, loader, url);
		if (entry->base && file)
			remotes_discard_download(loader->remotes, context->arena, url.text);
		if (entry->base || !is_named_like_a_file(url.text)) {
			diag_take(context->diag, &git_diag);
			if (!entry->base && file_diag.first && !context->diag->last->hint.len)
				diag_hint(context->diag, "nor is it a file: %.*s",
					  STR_ARG(file_diag.first->message));
			return entry->base != NULL;
		}
		/* A git host asks for credentials at any path, even that of a missing file. */
		if (context->log)
			context->log->needs = needs;
	}
	entry->file = remote_read(context, loader, url);
	return entry->file != NULL;
}
