#include "tools/argocd/argocd_root.h"

#include "tools/argocd/directory_source.h"
#include "tools/argocd/final_steps.h"
#include "tools/argocd/kustomize_source.h"

#define IS_HELM STR("it is a Helm chart")

/* A root with these parts builds no folder, and starts its steps with no resources. */
static const struct root_list no_parts;

/* Upstream: util/app/discovery/discovery.go of Argo CD. */
static bool detect_type(struct load_context *context, const struct loader *loader, struct pos pos,
			enum source_type *type)
{
	struct fs_entries entries;

	*type = SOURCE_KUSTOMIZE;
	for (size_t i = 0; i < KUSTOMIZATION_NAME_COUNT; i++) {
		struct fs_found found = loader_find(context, loader, kustomization_names[i]);

		if (found.kind == FS_FILE || found.crossed_link)
			return true;
	}
	*type = SOURCE_DIRECTORY;
	if (!loader_list(context, loader, (struct located){STR("."), pos}, &entries))
		return false;
	ARRAY_EACH(entry, &entries)
		if (entry->kind != FS_FOLDER && str_ends_with(entry->name, STR("Chart.yaml")))
			*type = SOURCE_HELM;
	return true;
}

static bool describe_folder(struct load_context *context, const struct loader *loader,
			    const struct argocd_request *request, struct argocd_part *part)
{
	const struct argocd_source *source = request->source;
	struct pos pos = source->path.pos.source ? source->path.pos : source->pos;
	struct source_options options;

	if (!source_options_read(context, loader, request, &options) ||
	    (options.type == SOURCE_UNSTATED && !detect_type(context, loader, pos, &options.type)))
		return false;
	if (options.type == SOURCE_KUSTOMIZE) {
		part->root.parts = NULL;
		return kustomize_source_root(context, loader, request, &options.kustomize,
					     &part->root);
	}
	if (options.type == SOURCE_DIRECTORY)
		return directory_source_part(context, loader, pos, &options.directory, part);
	part->skipped = options.type == SOURCE_HELM ? IS_HELM : STR("it needs a plugin of Argo CD");
	return true;
}

bool argocd_source_root(struct load_context *context, struct storage storage,
			const struct argocd_request *request, struct argocd_part *part)
{
	const struct argocd_source *source = request->source;

	*part = (struct argocd_part){.root = {.folder = request->folder, .parts = &no_parts}};
	if (source->chart.text.len) {
		part->skipped = IS_HELM;
		return true;
	}

	/* Such a source only lends its files to a chart. */
	if (source->ref.text.len && !source->path.text.len)
		return true;

	/* Argo CD's own reads may leave the folder. The storage keeps them in the repository. */
	const struct loader *loader = loader_open(context, storage, request->folder, false);

	return loader && describe_folder(context, loader, request, part);
}

struct root argocd_application_root(struct arena *arena,
				    const struct argocd_application *application,
				    struct root_list parts)
{
	const struct root_step steps[] = {
		{STR("lists"), argocd_unpack_lists, application},
		{STR("destination"), argocd_set_namespaces, application,
		 application->destination.namespace.pos},
		{STR("repeats"), argocd_drop_repeats, application},
		{STR("tracking"), argocd_mark_resources, application, application->pos},
	};
	struct root root = {.folder = parts.count ? parts.items[0].folder : STR("."),
			    .parts = arena_copy(arena, &parts, sizeof(parts))};

	for (size_t i = 0; i < COUNT_OF(steps); i++)
		ARRAY_PUSH(arena, &root.steps, steps[i]);
	return root;
}
