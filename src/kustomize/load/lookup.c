#include "kustomize/load/lookup.h"

#include <errno.h>

#include "base/core/limits.h"
#include "base/core/path.h"
#include "base/diag/nearest.h"
#include "base/os/system.h"
#include "io/fs/piped_input.h"
#include "io/fs/view.h"
#include "io/git/clone.h"
#include "io/net/url.h"

#define PIPED_INPUT STR("/dev/stdin")

static bool is_lifted(const struct loader *loader)
{
	return loader->lifted_within.len && path_is_within(loader->root, loader->lifted_within);
}

/* The folder that files must lie in or below. */
static struct str allowed_folder(const struct loader *loader)
{
	if (!loader->root_only)
		return STR("/");
	return is_lifted(loader) ? loader->lifted_within : loader->root;
}

/*
 * ".." is applied before links are followed, except in an absolute path with no restriction,
 * which goes to the system as written. Upstream: api/internal/loader/fileloader.go.
 */
static struct str absolute_path(struct arena *arena, const struct loader *loader, struct str path)
{
	if (path_is_absolute(path) && !loader->root_only)
		return path;
	return path_from(arena, loader->root, path);
}

/* With no restriction, a pipeline such as a Helm post-renderer can list its input as a file. */
static bool find_piped_input(struct load_context *context, struct fs *fs, struct fs_found *found)
{
	*found = (struct fs_found){.path = PIPED_INPUT, .kind = FS_FILE};
	found->error = piped_input_read(fs_piped_input(fs), context->arena, &found->text);
	if (found->error != ENODEV && context->log)
		context->log->unpinned = true;
	return found->error != ENODEV;
}

/* In CI, git's own folder holds a token. A build that is confined to a repository lacks it. */
static bool is_gits_own(const struct loader *loader, struct str path)
{
	return (is_lifted(loader) || fs_is_view(loader->fs)) && str_contains(path, STR("/.git/")) &&
	       !str_contains(loader->root, STR("/.git/"));
}

struct lookup lookup_path(struct load_context *context, const struct loader *loader,
			  struct located path, enum lookup_mode mode)
{
	struct load_log *log = loader->clone ? NULL : context->log;
	struct fs_query query = {
		.path = absolute_path(context->arena, loader, path.text),
		.known = loader->root,
		.read_within = mode == LOOKUP_TEXT ? allowed_folder(loader) : STR(""),
		.probed = log ? &log->probed : NULL,
	};
	struct fs_found found;

	if (loader->root_only || !str_eq(path.text, PIPED_INPUT) || fs_is_view(loader->fs) ||
	    !find_piped_input(context, loader->fs, &found))
		found = fs_find(loader->fs, context->arena, query);
	if (found.kind == FS_FILE && is_gits_own(loader, found.path))
		found = (struct fs_found){found.path, FS_MISSING, FS_OUTSIDE};

	if (log && found.text.ptr)
		ARRAY_PUSH(context->arena, &log->read, found.path);
	else if (log && (found.kind == FS_FILE || found.kind == FS_SPECIAL))
		ARRAY_PUSH(context->arena, &log->probed, found.path);
	if (log)
		fs_add_view_inputs(loader->fs, context->arena, found.path, false, &log->probed);
	return (struct lookup){context, loader, path, found};
}

static struct str shown(const struct lookup *lookup)
{
	return loader_show(lookup->context->arena, lookup->loader, lookup->path.text);
}

/* Every path outside the clone gets the same message, so a remote cannot probe the disk. */
static bool leaves_clone(const struct lookup *lookup)
{
	const struct clone *clone = lookup->loader->clone;

	return clone && !path_is_within(lookup->found.path, clone->root);
}

static void report_leaves_clone(const struct lookup *lookup)
{
	error_at(lookup->context->diag, lookup->path.pos,
		 "`%.*s` leads outside the repository %.*s", STR_ARG(lookup->path.text),
		 STR_ARG(lookup->loader->clone->shown));
	diag_hint(lookup->context->diag,
		  "a remote base can use only its own repository and other URLs");
}

/* Replaces the last component of `path` that equals `wrong` with `right`. "" if there is none. */
static struct str with_component_renamed(struct arena *arena, struct str path, struct str wrong,
					 struct str right)
{
	struct str rest = path, component, renamed = {0};

	while (path_next(&rest, &component))
		if (str_eq(component, wrong))
			renamed = str_format(arena, "%.*s%.*s%.*s", (int)(component.ptr - path.ptr),
					     path.ptr, STR_ARG(right), STR_ARG(rest));
	return renamed;
}

static void suggest_path(const struct lookup *lookup)
{
	struct arena *arena = lookup->context->arena;
	struct diag *diag = lookup->context->diag;
	struct str written = lookup->path.text;
	struct nearest nearest = {.wanted = path_base(lookup->found.path)};
	struct fs_entries siblings;

	if (str_has_char(written, '*')) {
		diag_hint(diag, "wildcards are not expanded; list each file");
		return;
	}
	if (str_has_char(written, '\\')) {
		diag_hint(diag, "separate folders with /, not \\");
		return;
	}
	if (fs_list(lookup->loader->fs, arena, path_dir(arena, lookup->found.path), &siblings) != 0)
		return;
	ARRAY_EACH(sibling, &siblings)
		nearest_offer(&nearest, sibling->name);

	struct str meant = with_component_renamed(arena, written, nearest.wanted, nearest.best);

	if (nearest.best.len && meant.len && !str_eq(meant, written))
		diag_hint(diag, "did you mean `%.*s`?%s", STR_ARG(meant),
			  str_eq_ignoring_case(meant, written) ? " File names are case-sensitive"
							       : "");
}

static bool is_damaged(const struct lookup *lookup)
{
	return lookup->loader->clone && lookup->found.error == FS_DAMAGED;
}

static void report_damaged(const struct lookup *lookup)
{
	load_record_need(lookup->context, NEEDS_NETWORK);
	error_at(lookup->context->diag, lookup->path.pos,
		 "the cache has no intact copy of `%.*s`, and it cannot be fetched now",
		 STR_ARG(shown(lookup)));
}

static void report_missing(const struct lookup *lookup)
{
	struct diag *diag = lookup->context->diag;
	struct pos pos = lookup->path.pos;
	struct str written = lookup->path.text, name = shown(lookup);
	struct str hidden =
		fs_why_hidden(lookup->loader->fs, lookup->context->arena, lookup->found.path);

	if (url_split(written).scheme.len) {
		error_at(diag, pos, "the URL `%s` cannot be used here",
			 url_redacted(lookup->context->arena, written).ptr);
		diag_hint(
			diag,
			"a file needs http:// or https://; a base is written like "
			"https://HOST/OWNER/REPOSITORY//FOLDER?ref=REF, or with ssh:// or file://");
		return;
	}
	if (lookup->found.error == FS_OUTSIDE) {
		error_at(diag, pos, "`%.*s` leads outside the repository", STR_ARG(written));
		return;
	}
	if (hidden.len) {
		error_at(diag, pos, "`%.*s` does not reach the cluster", STR_ARG(written));
		diag_hint(diag, "%.*s", STR_ARG(hidden));
		return;
	}
	if (lookup->found.error != ENOENT) {
		error_at(diag, pos, "cannot open `%.*s`: %s", STR_ARG(name),
			 strerror(lookup->found.error));
		return;
	}
	if (lookup_report_submodule(lookup))
		return;
	if (!pos.source || str_eq(name, path_clean(lookup->context->arena, written)))
		error_at(diag, pos, "`%.*s` does not exist", STR_ARG(written));
	else
		error_at(diag, pos, "`%.*s` does not exist (looked for %.*s)", STR_ARG(written),
			 STR_ARG(name));
	if (lookup->found.crossed_link)
		diag_hint(diag, "a symbolic link leads to %s, which is missing",
			  lookup->found.path.ptr);
	suggest_path(lookup);
}

static void report_outside(const struct lookup *lookup)
{
	struct diag *diag = lookup->context->diag;

	if (is_lifted(lookup->loader)) {
		error_at(diag, lookup->path.pos, "`%.*s` leads outside the repository",
			 STR_ARG(lookup->path.text));
		diag_hint(diag, "the settings lift the load restriction only as far as its top");
		return;
	}
	error_at(diag, lookup->path.pos, "`%.*s` %s outside `%.*s`, the kustomization's folder",
		 STR_ARG(lookup->path.text),
		 lookup->found.crossed_link ? "leads through a symbolic link to a file" : "is",
		 STR_ARG(lookup->loader->shown));
	if (lookup->loader->clone)
		diag_hint(diag,
			  "a remote kustomization can read only files in or below its folder");
	else
		diag_hint(diag, "move the file into that folder, make it part of a base, or pass "
				"--load-restrictor LoadRestrictionsNone");
}

static bool is_special(const struct fs_found *found)
{
	return found->kind == FS_SPECIAL ||
	       (found->kind == FS_MISSING && system_names_pipe(found->path));
}

static void report_no_file(const struct lookup *lookup)
{
	struct diag *diag = lookup->context->diag;
	const struct fs_found *found = &lookup->found;
	struct pos pos = lookup->path.pos;
	struct str name = shown(lookup);

	if (!lookup->path.text.len)
		error_at(diag, pos, "the path is empty");
	else if (leaves_clone(lookup))
		report_leaves_clone(lookup);
	else if (is_damaged(lookup))
		report_damaged(lookup);
	else if (is_special(found))
		error_at(diag, pos, "`%.*s` is a pipe, socket or device, not a regular file",
			 STR_ARG(name));
	else if (found->kind == FS_MISSING)
		report_missing(lookup);
	else if (found->kind == FS_FOLDER)
		error_at(diag, pos, "`%.*s` is a folder, but a file is needed here", STR_ARG(name));
	else if (!path_is_within(found->path, allowed_folder(lookup->loader)))
		report_outside(lookup);
	else if (found->error == EFBIG)
		error_at(diag, pos, "`%.*s` is over the file size limit of %d MB", STR_ARG(name),
			 LIMIT_FILE_BYTES / MEGABYTE);
	else
		error_at(diag, pos, "cannot read `%.*s`: %s", STR_ARG(name),
			 strerror(found->error));
}

const struct source *lookup_source(const struct lookup *lookup)
{
	if (lookup->found.text.ptr)
		return source_new(lookup->context->arena, shown(lookup), lookup->found.text);
	report_no_file(lookup);
	return NULL;
}

static void report_file_for_folder(const struct lookup *lookup)
{
	struct diag *diag = lookup->context->diag;
	struct str written = lookup->path.text;

	error_at(diag, lookup->path.pos,
		 "`%.*s` is a file, but a folder with a kustomization is needed here",
		 STR_ARG(written));
	if (is_kustomization_name(path_base(written)))
		diag_hint(diag, "name its folder: `%s`",
			  path_dir(lookup->context->arena, written).ptr);
}

struct loader *lookup_folder(const struct lookup *lookup)
{
	if (leaves_clone(lookup)) {
		report_leaves_clone(lookup);
	} else if (is_damaged(lookup)) {
		report_damaged(lookup);
	} else if (lookup->found.kind == FS_MISSING) {
		report_missing(lookup);
	} else if (lookup->found.kind != FS_FOLDER) {
		report_file_for_folder(lookup);
	} else {
		struct loader *loader =
			arena_copy(lookup->context->arena, lookup->loader, sizeof(*loader));

		loader->root = lookup->found.path;
		loader->shown = shown(lookup);
		loader->shown_crosses_link |= lookup->found.crossed_link;
		return loader;
	}
	return NULL;
}
