#include "kustomize/render/remote_search.h"

#include "base/core/path.h"
#include "io/git/git_url.h"
#include "io/net/url.h"

/* A kustomization that is being searched. */
struct visit {
	const struct search *search;
	struct load_context load;
	const struct loader *loader;
};

static void add(const struct visit *visit, struct found_remote remote)
{
	remote.builder = visit->search->builder;
	remote.loader = visit->loader;
	ARRAY_PUSH(visit->search->arena, visit->search->found, remote);
}

static void add_file(const struct visit *visit, struct located path)
{
	if (url_is_http(path.text))
		add(visit, (struct found_remote){USED_AS_FILE, path, .source = path.text});
}

static void add_files(const struct visit *visit, const struct located_list *paths)
{
	ARRAY_EACH(path, paths)
		add_file(visit, *path);
}

/* Returns false if `path` is no remote. */
static bool add_base(const struct visit *visit, enum remote_use use, struct located path)
{
	struct arena *arena = visit->load.arena;
	struct found_remote remote = {use, path, .source = path.text};
	struct git_url url;

	if (git_url_parse(arena, path.text, &url)) {
		/* Files share their first segments, which can be read as a repository too. */
		if (url.ref.len || !url_is_http(path.text) || !path_extension(url.path).len)
			remote.source = str_concat(arena, url.clone_spec, url.ref);
	} else if (!url_is_http(path.text)) {
		return false;
	}
	add(visit, remote);
	return true;
}

static void search_entries(struct visit *visit, const struct located_list *entries,
			   enum remote_use use)
{
	ARRAY_EACH(entry, entries) {
		/* No base is inline or absolute, and to look at /dev/stdin would read it. */
		if (str_has_char(entry->text, '\n') || path_is_absolute(entry->text) ||
		    add_base(visit, use, *entry))
			continue;

		if (loader_find(&visit->load, visit->loader, entry->text).kind != FS_FOLDER)
			continue;

		const struct loader *base = loader_enter(&visit->load, visit->loader, *entry);

		if (base)
			search_base(visit->search, base);
	}
}

static void add_generator_files(const struct visit *visit, const struct generator_list *generators)
{
	ARRAY_EACH(generator, generators) {
		add_files(visit, &generator->envs);
		ARRAY_EACH(file, &generator->files) {
			struct str key, path;

			add_file(visit, str_cut(file->text, '=', &key, &path)
						? (struct located){path, file->pos}
						: *file);
		}
	}
}

static void add_setting_files(const struct visit *visit, const struct kustomization *kustomization)
{
	ARRAY_EACH(entry, &kustomization->openapi)
		if (str_is(entry->key.text, "path"))
			add_file(visit, entry->value);
	add_files(visit, &kustomization->configurations);
	add_files(visit, &kustomization->crds);
	add_generator_files(visit, &kustomization->config_map_generator);
	add_generator_files(visit, &kustomization->secret_generator);
	add_files(visit, &kustomization->patches_strategic_merge);
	ARRAY_EACH(patch, &kustomization->patches)
		add_file(visit, patch->path);
	ARRAY_EACH(patch, &kustomization->patches_json6902)
		add_file(visit, patch->path);
	ARRAY_EACH(replacement, &kustomization->replacements)
		add_file(visit, replacement->path);
}

static void add_charts(struct visit *visit, const struct kustomization *kustomization)
{
	const struct build_options *options = visit->search->builder->options;
	const struct helm_globals *globals = kustomization->helm_globals;
	struct arena *arena = visit->load.arena;
	struct plugin_call call = {&(struct step){arena, visit->load.diag}, &options->plugins, NULL,
				   &visit->load, visit->loader};

	ARRAY_EACH(chart, &kustomization->helm_charts) {
		if (options->leaves_out & NEEDS_HELM || !helm_may_render(&call, chart))
			continue;
		add_file(visit, chart->values_file);
		add_files(visit, &chart->additional_values_files);
		if (helm_must_pull(&call, globals, chart))
			add(visit, (struct found_remote){
					   USED_AS_CHART, .helm_globals = globals, .chart = chart,
					   .source = helm_chart_describe(arena, chart)});
	}
}

static void search_kustomization(struct visit *visit, const struct kustomization *kustomization)
{
	search_entries(visit, &kustomization->resources, USED_AS_ENTRY);
	search_entries(visit, &kustomization->generators, USED_AS_ENTRY);
	search_entries(visit, &kustomization->components, USED_AS_COMPONENT);
	search_entries(visit, &kustomization->transformers, USED_AS_ENTRY);
	search_entries(visit, &kustomization->validators, USED_AS_ENTRY);
	add_setting_files(visit, kustomization);
	add_charts(visit, kustomization);
}

/* Builders differ in the files that they see and in what they may run. */
static bool is_first_visit(const struct visit *visit)
{
	struct searched *searched = visit->search->searched;

	pthread_mutex_lock(&searched->lock);

	struct str key =
		str_format(&searched->arena, "%p %.*s", (const void *)visit->search->builder,
			   STR_ARG(visit->loader->root));
	bool is_first = map_add_key(&searched->arena, &searched->folders, key);

	pthread_mutex_unlock(&searched->lock);
	return is_first;
}

static const struct kustomization *read_kustomization(struct visit *visit)
{
	const struct source *source =
		loader_read_kustomization(&visit->load, visit->loader, NO_POS);

	return source ? kustomization_read(visit->load.arena, visit->load.diag, source) : NULL;
}

void search_base(const struct search *search, const struct loader *loader)
{
	struct diag ignored = {.arena = search->arena};
	struct visit visit = {search, {search->arena, &ignored}, loader};
	const struct kustomization *kustomization =
		is_first_visit(&visit) ? read_kustomization(&visit) : NULL;

	if (kustomization)
		search_kustomization(&visit, kustomization);
}

void search_root(const struct search *search, const struct root *root, bool skips_component)
{
	const struct builder *builder = search->builder;
	struct diag ignored = {.arena = search->arena};
	struct visit visit = {search, {search->arena, &ignored}};

	if (!builder->storage.remotes)
		return;
	if (root->parts) {
		ARRAY_EACH(part, root->parts)
			search_root(search, part, skips_component);
		return;
	}
	if (add_base(&visit, USED_AS_TARGET, (struct located){root->folder}))
		return;
	visit.loader = loader_open(&visit.load, builder->storage, root->folder,
				   !builder->options->loads_outside_root);
	if (!visit.loader)
		return;

	const struct kustomization *kustomization =
		root->kustomization ? root->kustomization : read_kustomization(&visit);

	if (kustomization && !(skips_component && kustomization->is_component) &&
	    (root->kustomization || is_first_visit(&visit)))
		search_kustomization(&visit, kustomization);
}
