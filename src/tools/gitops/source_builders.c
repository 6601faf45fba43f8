#include "tools/gitops/source_builders.h"

#include "io/fs/view.h"
#include "tools/flux/artifact.h"
#include "tools/flux/flux_root.h"

static bool is_argocd(const struct plan *plan)
{
	return plan->declaration && plan->declaration->argocd;
}

/* What is applied by hand comes from a clone, and so is not subject to `.sourceignore`. */
static bool uses_artifact(const struct plan *plan)
{
	return plan->entry ? plan->entry->kind == ENTRY_FOLDER : !is_argocd(plan);
}

static struct str key_of(struct arena *arena, const struct plan *plan)
{
	const struct argocd_settings *settings = &plan->settings;

	if (!uses_artifact(plan))
		return str_format(arena, "%d %d %d %d %d", plan->is_excluded, is_argocd(plan),
				  settings->loads_outside_root, settings->managed_by_label,
				  settings->reorder);
	return str_format(arena, "%d %zu %.*s%.*s", plan->is_excluded, plan->ignore.text.len,
			  STR_ARG(plan->ignore.text), STR_ARG(plan->sources.items[0].top));
}

static struct fs *open_fs(const struct source_builders *builders, const struct plan *plan,
			  struct source_builder *source)
{
	struct fs *fs = builders->repository->asked.fs;
	struct load_context context = {builders->arena, &source->diag, &source->log};

	if (!uses_artifact(plan))
		return fs_open_view(
			(struct fs_view){fs, builders->repository->top,
					 .other_tops = builders->options->sources.folders});
	source->artifact =
		flux_artifact_open(&context, fs, plan->sources.items[0].top, plan->ignore);
	return source->artifact ? flux_artifact_fs(source->artifact) : NULL;
}

/* Any thread may come to need any of them, and an unused builder costs next to nothing. */
static void add_builders(struct source_builder *source, const struct schemas *schemas)
{
	source->builder = builder_new(source->storage, schemas, &source->options);
	for (unsigned needs = 1; needs <= NEEDS_ALL; needs++) {
		struct partial_builder *partial = &source->partial[needs];

		partial->options = source->options;
		partial->options.leaves_out |= needs;
		partial->builder = builder_new(source->storage, schemas, &partial->options);
	}
}

static struct source_builder *open_builder(struct source_builders *builders,
					   const struct plan *plan)
{
	const struct gitops_options *options = builders->options;
	struct source_builder *source = ARENA_NEW(builders->arena, struct source_builder);

	source->diag.arena = builders->arena;
	source->storage = (struct storage){open_fs(builders, plan, source), options->remotes};
	source->options = is_argocd(plan) ? argocd_build_options(options->build, &plan->settings)
					  : flux_build_options(options->build);

	/* Such an entry point is applied by hand, with the flags that the user gives. */
	if (plan->entry && !uses_artifact(plan))
		source->options.plugins = options->build->plugins;
	if (plan->is_excluded) {
		source->storage.remotes = NULL;
		source->options.plugins = (struct plugin_options){0};
	}
	if (source->storage.fs)
		add_builders(source, options->schemas);
	ARRAY_PUSH(builders->arena, &builders->all, source);
	return source;
}

const struct source_builder *source_builders_get(struct source_builders *builders,
						 const struct plan *plan)
{
	struct str key = key_of(builders->arena, plan);
	struct source_builder *source = map_get(&builders->by_key, key);

	if (!source) {
		source = open_builder(builders, plan);
		map_put(builders->arena, &builders->by_key, key, source);
	}
	return source;
}

void source_builders_close(struct source_builders *builders)
{
	ARRAY_EACH(each, &builders->all) {
		struct source_builder *source = *each;

		if (!source->builder)
			continue;
		builder_free(source->builder);
		for (unsigned needs = 1; needs <= NEEDS_ALL; needs++)
			builder_free(source->partial[needs].builder);
		if (source->artifact)
			flux_artifact_close(source->artifact);
		else
			fs_close(source->storage.fs);
	}
}
