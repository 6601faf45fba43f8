/* Upstream: util/kustomize/kustomize.go of Argo CD. */
#include "tools/argocd/kustomize_source.h"

#include "base/core/map.h"
#include "base/core/path.h"
#include "io/fs/glob.h"
#include "io/git/git_url.h"
#include "tools/argocd/app_variables.h"
#include "tools/argocd/rewrite.h"
#include "tools/edit/metadata.h"
#include "tools/edit/overrides.h"

struct edits {
	struct editor editor;
	struct load_context *context;
	const struct argocd_request *request;
	const struct kustomize_options *options;
	struct map listed_components;
	bool found_component;
};

/* Ends one run of `kustomize edit`, which the option at `cause` asked for. */
static bool save(struct edits *edits, struct pos cause)
{
	return rewrite_as_edit(edits->editor.diag, edits->editor.kustomization, cause);
}

static bool set_text(struct edits *edits, struct located *setting, struct located option)
{
	if (!option.text.len)
		return true;
	*setting = option;
	return save(edits, option.pos);
}

static bool set_images(struct edits *edits)
{
	struct arena *arena = edits->editor.arena;
	struct located_list arguments = {0};

	ARRAY_EACH(image, &edits->options->images)
		ARRAY_PUSH(arena, &arguments,
			   (struct located){argocd_expand(arena, edits->request, image->text),
					    image->pos});
	return !arguments.count ||
	       (edit_set_images(&edits->editor, &arguments) && save(edits, arguments.items[0].pos));
}

static bool set_replicas(struct edits *edits)
{
	struct arena *arena = edits->editor.arena;
	struct located_list arguments = {0};

	ARRAY_EACH(entry, &edits->options->replicas) {
		struct str name = node_value(node_get(*entry, STR("name")));
		struct str count = node_value(node_get(*entry, STR("count")));

		ARRAY_PUSH(arena, &arguments,
			   (struct located){
				   str_format(arena, "%.*s=%.*s", STR_ARG(name), STR_ARG(count)),
				   node_pos(*entry)});
	}
	return !arguments.count || (edit_set_replicas(&edits->editor, &arguments) &&
				    save(edits, arguments.items[0].pos));
}

static const struct located_list *pair_arguments(struct edits *edits, const struct pairs *pairs,
						 bool expands)
{
	struct arena *arena = edits->editor.arena;
	struct located_list *arguments = ARENA_NEW(arena, struct located_list);

	ARRAY_EACH(pair, pairs) {
		struct str value = pair->value.text;

		if (expands)
			value = argocd_expand(arena, edits->request, value);
		ARRAY_PUSH(arena, arguments,
			   (struct located){str_format(arena, "%.*s:%.*s", STR_ARG(pair->key.text),
						       STR_ARG(value)),
					    pair->value.pos});
	}
	return arguments;
}

/* `arguments` is not empty. `force_option` names the option that `forces` comes from. */
static bool add_pairs(struct edits *edits, struct pairs *pairs,
		      const struct located_list *arguments, bool forces, const char *force_option)
{
	struct diag *diag = edits->editor.diag;

	if (edit_add_pairs(&edits->editor, pairs, arguments, forces))
		return save(edits, arguments->items[0].pos);

	/* The edit's own hint names a flag, which an Application cannot pass. */
	if (diag->last->hint.len)
		diag_hint(diag, "`%s: true` in the Application replaces its value", force_option);
	return false;
}

static bool add_labels(struct edits *edits)
{
	const struct kustomize_options *options = edits->options;
	struct editor *editor = &edits->editor;
	struct pairs *labels = &editor->kustomization->common_labels;

	if (!options->labels.count)
		return true;
	if (options->labels_skip_selectors)
		labels = edit_selectorless_labels(editor, options->labels_include_templates);
	else if (options->labels_include_templates)
		return error_at(editor->diag, options->labels.items[0].key.pos,
				"`labelIncludeTemplates` needs `labelWithoutSelector`");
	return add_pairs(edits, labels, pair_arguments(edits, &options->labels, true),
			 options->forces_labels, "forceCommonLabels");
}

static bool add_annotations(struct edits *edits)
{
	const struct kustomize_options *options = edits->options;

	return !options->annotations.count ||
	       add_pairs(edits, &edits->editor.kustomization->common_annotations,
			 pair_arguments(edits, &options->annotations, options->expands_annotations),
			 options->forces_annotations, "forceCommonAnnotations");
}

static bool add_patches(struct edits *edits)
{
	struct editor *editor = &edits->editor;

	ARRAY_EACH(patch, &edits->options->patches)
		ARRAY_PUSH(editor->arena, &editor->kustomization->patches, *patch);
	return !edits->options->patches.count ||
	       rewrite_sorted(editor->diag, editor->kustomization);
}

static void list_component(struct edits *edits, struct located path)
{
	edits->found_component = true;
	if (map_add_key(edits->editor.arena, &edits->listed_components, path.text))
		ARRAY_PUSH(edits->editor.arena, &edits->editor.kustomization->components, path);
}

/* Returns whether the pattern matches anything. */
static bool list_matching_components(struct edits *edits, struct located pattern)
{
	struct arena *arena = edits->editor.arena;
	const struct loader *loader = edits->editor.loader;
	struct diag ignored = {arena};
	struct str_list matches = {0};

	glob_expand(loader->fs, &ignored, path_from(arena, loader->root, pattern.text), &matches);
	ARRAY_EACH(match, &matches)
		if (path_relative(arena, loader->root, *match, match))
			list_component(edits, (struct located){*match, pattern.pos});

	/* The folders that were searched are not logged, so any change may matter. */
	if (edits->context->log)
		edits->context->log->unpinned = true;
	return matches.count > 0;
}

static bool add_component(struct edits *edits, struct located path)
{
	struct fs_found found = loader_find(edits->context, edits->editor.loader, path.text);
	struct git_url url;

	if (found.kind == FS_MISSING && edits->options->ignores_missing_components)
		return true;

	/* The build reports any other fault of the path. */
	if (found.error != ENOENT || git_url_parse(edits->editor.arena, path.text, &url)) {
		list_component(edits, path);
		return true;
	}
	if (glob_has_wildcard(path.text) && list_matching_components(edits, path))
		return true;
	diag_add(edits->editor.diag, SEVERITY_ERROR, "missing-path", path.pos,
		 "the component `%.*s` does not exist", STR_ARG(path.text));
	return error_hint(edits->editor.diag,
			  "a component's path starts at the source's path, `%.*s`",
			  STR_ARG(edits->request->source->path.text));
}

static bool add_components(struct edits *edits)
{
	const struct located_list *paths = &edits->options->components;

	ARRAY_EACH(path, &edits->editor.kustomization->components)
		map_add_key(edits->editor.arena, &edits->listed_components, path->text);
	ARRAY_EACH(path, paths)
		if (!add_component(edits, *path))
			return false;
	return !edits->found_component || save(edits, paths->items[0].pos);
}

static bool make_edits(struct edits *edits)
{
	const struct kustomize_options *options = edits->options;
	struct kustomization *kustomization = edits->editor.kustomization;

	return set_text(edits, &kustomization->name_prefix, options->name_prefix) &&
	       set_text(edits, &kustomization->name_suffix, options->name_suffix) &&
	       set_images(edits) && set_replicas(edits) && add_labels(edits) &&
	       add_annotations(edits) &&
	       set_text(edits, &kustomization->namespace, options->namespace) &&
	       add_patches(edits) && add_components(edits);
}

static bool has_edits(const struct kustomize_options *options)
{
	return options->name_prefix.text.len || options->name_suffix.text.len ||
	       options->images.count || options->replicas.count || options->labels.count ||
	       options->annotations.count || options->namespace.text.len ||
	       options->patches.count || options->components.count;
}

bool kustomize_source_root(struct load_context *context, const struct loader *loader,
			   const struct argocd_request *request,
			   const struct kustomize_options *options, struct root *root)
{
	struct edits edits = {
		{context->arena, context->diag, .loader = loader}, context, request, options};
	const struct source *file =
		loader_read_kustomization(context, loader, request->source->path.pos);

	root->helm_kube_version = options->kube_version;
	root->helm_api_versions = options->api_versions;
	if (!file || !has_edits(options))
		return file != NULL;

	struct kustomization *kustomization =
		kustomization_decode(context->arena, context->diag, file);

	if (!kustomization)
		return false;
	kustomization_complete(context->arena, kustomization);
	root->kustomization = edits.editor.kustomization = kustomization;
	return make_edits(&edits) && kustomization_check(context->diag, kustomization);
}
