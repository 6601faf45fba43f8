/* Deciding where `localize` puts the copy of each file and folder. */
#include "base/core/path.h"
#include "io/fs/fs.h"
#include "io/git/clone.h"
#include "io/git/git_url.h"
#include "io/net/url.h"
#include "tools/edit/localizer.h"

/* Remote content goes into this folder, beside the kustomization that names it. */
#define REMOTES_FOLDER "localized-files"
#define DEFAULT_CHART_HOME "charts"

static void plan_folder(const struct localizer *localizer, struct str path)
{
	struct localize_plan *plan = localizer->plan;

	for (; !map_get(&plan->folders, path); path = path_dir(localizer->arena, path))
		map_put(localizer->arena, &plan->folders, path, plan);
}

/* A ref or a chart home can hold "..", which must not lead out of the destination. */
static bool path_in_plan(const struct localizer *localizer, struct located path,
			 struct str *planned)
{
	*planned = path_join(localizer->arena, localizer->folder, path.text);
	return !path_climbs(*planned) ||
	       error_at(localizer->diag, path.pos,
			"the copy of this would lie outside the destination");
}

bool localize_plan_file(const struct localizer *localizer, struct located path, struct str text)
{
	struct localize_plan *plan = localizer->plan;
	struct str planned;

	if (!path_in_plan(localizer, path, &planned))
		return false;

	struct planned_file *file = map_get(&plan->by_path, planned);

	if (!file) {
		file = ARENA_NEW(localizer->arena, struct planned_file);
		map_put(localizer->arena, &plan->by_path, planned, file);
		ARRAY_PUSH(localizer->arena, &plan->files, file);
		plan_folder(localizer, path_dir(localizer->arena, planned));
	}
	*file = (struct planned_file){planned, text};
	return true;
}

static struct fs_found find(const struct localizer *localizer, struct str path)
{
	const struct loader *loader = localizer->loader;

	return fs_find(
		loader->fs, localizer->arena,
		(struct fs_query){path_from(localizer->arena, loader->root, path), loader->root});
}

static struct str from_root(const struct localizer *localizer, struct str absolute)
{
	struct str relative = {0};

	path_relative(localizer->arena, localizer->loader->root, absolute, &relative);
	return relative;
}

/* Points `entry` at a remote's copy. `path` is cleaned first, to stay below the host's folder. */
static bool remote_path(const struct localizer *localizer, struct str host, struct str path,
			struct located *entry)
{
	struct arena *arena = localizer->arena;

	if (find(localizer, STR(REMOTES_FOLDER)).kind != FS_MISSING)
		return error_at(localizer->diag, entry->pos,
				"the copy of this goes into " REMOTES_FOLDER
				", which %.*s has already",
				STR_ARG(localizer->loader->shown));
	entry->text = path_join(arena, path_join(arena, STR(REMOTES_FOLDER), host),
				path_join(arena, STR("/"), path));
	return true;
}

bool localize_file_as(const struct localizer *localizer, struct located *entry, struct str text)
{
	if (url_is_http(entry->text)) {
		struct url url = url_split(entry->text);
		struct str path, ignored;

		str_cut(url.rest, '#', &path, &ignored);
		str_cut(path, '?', &path, &ignored);
		if (!remote_path(localizer, url_bare_host(&url), path, entry))
			return false;
	} else {
		entry->text = from_root(localizer, find(localizer, entry->text).path);
	}
	return localize_plan_file(localizer, *entry, text);
}

bool localize_file(const struct localizer *localizer, struct located *entry)
{
	if (!entry->text.len)
		return true;

	const struct source *file =
		loader_read(&localizer->plan->context, localizer->loader, *entry);

	return file && localize_file_as(localizer, entry, file->text);
}

bool localize_file_source(const struct localizer *localizer, struct located *entry)
{
	struct located path = *entry;
	struct str key;

	if (!str_cut(entry->text, '=', &key, &path.text))
		return localize_file(localizer, entry);
	if (!key.len || !path.text.len || str_has_char(path.text, '='))
		return error_at(localizer->diag, entry->pos,
				"expected PATH or KEY=PATH, found `%.*s`", STR_ARG(entry->text));
	if (!localize_file(localizer, &path))
		return false;
	entry->text = str_format(localizer->arena, "%.*s=%.*s", STR_ARG(key), STR_ARG(path.text));
	return true;
}

bool localize_refuse_unpinned(struct diag *diag, struct pos pos)
{
	error_at(diag, pos, "a remote kustomization can be localized only at a ref");
	return error_hint(diag, "add ?ref=TAG, or a branch or commit, to the URL");
}

static struct str host_folder(struct arena *arena, struct str host)
{
	if (str_starts_with(host, STR("file://")))
		return STR("file-schemed");
	str_strip_suffix(&host, STR(":"));
	if (!str_contains(host, STR("://")))
		host = str_concat(arena, STR("ssh://"), host);

	struct url url = url_split(host);

	return url_bare_host(&url);
}

static bool remote_root_path(const struct localizer *localizer, const struct loader *remote,
			     struct git_url url, struct located *entry)
{
	struct arena *arena = localizer->arena;
	struct str within;

	if (!url.ref.len)
		return localize_refuse_unpinned(localizer->diag, entry->pos);
	str_strip_suffix(&url.repo_path, STR(".git"));
	if (!remote_path(localizer, host_folder(arena, url.host), url.repo_path, entry))
		return false;
	path_relative(arena, remote->clone->root, remote->root, &within);
	entry->text = path_join(arena, path_join(arena, entry->text, url.ref), within);
	return true;
}

static bool check_scope(const struct localizer *localizer, const struct loader *inner,
			struct pos pos)
{
	if (!localizer->is_in_scope || path_is_within(inner->root, localizer->plan->scope))
		return true;
	error_at(localizer->diag, pos, "`%.*s` is outside the scope", STR_ARG(inner->shown));
	return error_hint(localizer->diag,
			  "give --scope a folder that holds the target and its bases");
}

static bool localize_base(const struct localizer *localizer, const struct loader *loader,
			  struct located *entry)
{
	struct localizer inner = *localizer;
	struct git_url url;

	inner.loader = loader;
	if (git_url_parse(localizer->arena, entry->text, &url) && loader->clone) {
		inner.is_in_scope = false;
		if (!remote_root_path(localizer, loader, url, entry))
			return false;
	} else {
		if (!check_scope(localizer, loader, entry->pos))
			return false;
		entry->text = from_root(localizer, loader->root);
	}
	return path_in_plan(localizer, *entry, &inner.folder) &&
	       localize_kustomization(&inner, entry->pos);
}

bool localize_root(const struct localizer *localizer, struct located *entry)
{
	if (!entry->text.len)
		return true;

	const struct loader *loader =
		loader_enter(&localizer->plan->context, localizer->loader, *entry);

	return loader && localize_base(localizer, loader, entry);
}

bool localize_resource(const struct localizer *localizer, struct located *entry)
{
	struct diag reading = diag_tentative(localizer->diag);
	struct resource_list resources = {0};
	struct load_entry found;
	struct git_url url;

	if (!entry->text.len)
		return true;
	if (!loader_resolve(&localizer->plan->context, localizer->loader, *entry, &found))
		return false;
	if (found.base)
		return localize_base(localizer, found.base, entry);
	if (localize_read_resources(localizer, &reading, found.file, &resources))
		return localize_file_as(localizer, entry, found.file->text);

	/* The URL of a repository often serves a web page too. */
	if (git_url_parse(localizer->arena, entry->text, &url) && url.ref.len)
		return localize_root(localizer, entry);
	diag_take(localizer->diag, &reading);
	return false;
}

/* Links are left out. `copy` is relative to the localizer's folder. */
static bool copy_folder(const struct localizer *localizer, struct str original, struct located copy)
{
	struct arena *arena = localizer->arena;
	struct fs *fs = localizer->loader->fs;
	struct fs_entries entries;
	struct str planned, text;
	int error = fs_list(fs, arena, original, &entries);

	if (!path_in_plan(localizer, copy, &planned))
		return false;
	plan_folder(localizer, planned);
	ARRAY_PUSH(arena, &localizer->plan->chart_folders, planned);
	for (size_t i = 0; !error && i < entries.count; i++) {
		const struct fs_entry *entry = &entries.items[i];
		struct str from = path_join(arena, original, entry->name);
		struct located to = {path_join(arena, copy.text, entry->name), copy.pos};

		if (entry->kind == FS_FOLDER && !copy_folder(localizer, from, to))
			return false;
		if (entry->kind != FS_FILE)
			continue;
		error = fs_read(fs, arena, from, &text);
		if (!error && !localize_plan_file(localizer, to, text))
			return false;
	}
	return !error ||
	       error_at(localizer->diag, copy.pos, "cannot copy all of %.*s: %s",
			STR_ARG(loader_show(arena, localizer->loader, original)), strerror(error));
}

/*
 * A chart home may be missing, since helm creates it. The default one keeps its name even if it is
 * a link, since no field could hold the new path. Upstream: copyChartHome, which also skips a home
 * once anything has been copied into it.
 */
static bool copy_chart_home(const struct localizer *localizer, struct located *home)
{
	struct str planned;

	if (find(localizer, home->text).kind == FS_MISSING)
		return true;

	const struct loader *loader =
		loader_enter(&localizer->plan->context, localizer->loader, *home);

	if (!loader || !check_scope(localizer, loader, home->pos))
		return false;
	if (!str_is(home->text, DEFAULT_CHART_HOME))
		home->text = from_root(localizer, loader->root);
	if (!path_in_plan(localizer, *home, &planned))
		return false;
	return map_get(&localizer->plan->folders, planned) ||
	       copy_folder(localizer, loader->root, *home);
}

bool localize_chart_home(const struct localizer *localizer, struct located *entry)
{
	if (!entry->text.len)
		return copy_chart_home(localizer,
				       &(struct located){STR(DEFAULT_CHART_HOME), entry->pos});
	if (path_is_absolute(entry->text))
		return error_at(localizer->diag, entry->pos,
				"an absolute chartHome cannot be localized");
	entry->text = from_root(localizer,
				path_join(localizer->arena, localizer->loader->root, entry->text));
	return copy_chart_home(localizer, entry);
}
