/* Localizing each field of a kustomization that names files or folders. */
#include "base/core/path.h"
#include "tools/edit/encode.h"
#include "tools/edit/localizer.h"

static bool localize_each(const struct localizer *localizer, const struct located_list *entries,
			  localize_function *localize_entry)
{
	ARRAY_EACH(entry, entries)
		if (!localize_entry(localizer, entry))
			return false;
	return true;
}

static bool localize_schema(const struct localizer *localizer, const struct pairs *openapi)
{
	ARRAY_EACH(pair, openapi)
		if (str_is(pair->key.text, "path"))
			return localize_file(localizer, &pair->value);
	return true;
}

static bool localize_generators(const struct localizer *localizer,
				const struct generator_list *generators)
{
	ARRAY_EACH(generator, generators)
		if (!localize_file(localizer, &generator->env) ||
		    !localize_each(localizer, &generator->envs, localize_file) ||
		    !localize_each(localizer, &generator->files, localize_file_source))
			return false;
	return true;
}

static bool localize_charts(const struct localizer *localizer,
			    const struct kustomization *kustomization)
{
	ARRAY_EACH(legacy, &kustomization->legacy_helm_charts)
		if (!localize_file(localizer, &legacy->chart.values_file) ||
		    !localize_chart_home(localizer, &legacy->globals.chart_home))
			return false;
	ARRAY_EACH(chart, &kustomization->helm_charts)
		if (!localize_file(localizer, &chart->values_file) ||
		    !localize_each(localizer, &chart->additional_values_files, localize_file))
			return false;
	if (kustomization->helm_globals)
		return localize_chart_home(localizer, &kustomization->helm_globals->chart_home);
	return !kustomization->helm_charts.count ||
	       localize_chart_home(localizer, &(struct located){0});
}

static bool localize_changes(const struct localizer *localizer,
			     const struct kustomization *kustomization)
{
	ARRAY_EACH(patch, &kustomization->patches)
		if (!localize_file(localizer, &patch->path))
			return false;
	ARRAY_EACH(patch, &kustomization->patches_json6902)
		if (!localize_file(localizer, &patch->path))
			return false;
	ARRAY_EACH(replacement, &kustomization->replacements)
		if (!localize_file(localizer, &replacement->path))
			return false;
	return localize_each(localizer, &kustomization->patches_strategic_merge, localize_patch);
}

static bool localize_fields(const struct localizer *localizer,
			    const struct kustomization *kustomization)
{
	return localize_schema(localizer, &kustomization->openapi) &&
	       localize_each(localizer, &kustomization->resources, localize_resource) &&
	       localize_each(localizer, &kustomization->bases, localize_root) &&
	       localize_each(localizer, &kustomization->components, localize_root) &&
	       localize_each(localizer, &kustomization->configurations, localize_file) &&
	       localize_each(localizer, &kustomization->crds, localize_file) &&
	       localize_generators(localizer, &kustomization->config_map_generator) &&
	       localize_generators(localizer, &kustomization->secret_generator) &&
	       localize_charts(localizer, kustomization) &&
	       localize_changes(localizer, kustomization) &&
	       localize_each(localizer, &kustomization->generators, localize_plugins) &&
	       localize_each(localizer, &kustomization->transformers, localize_plugins) &&
	       localize_each(localizer, &kustomization->validators, localize_plugins);
}

bool localize_kustomization(const struct localizer *localizer, struct pos named_at)
{
	struct localize_plan *plan = localizer->plan;

	if (!map_add_key(localizer->arena, &plan->roots, localizer->folder))
		return true;

	const struct source *source =
		loader_read_kustomization(&plan->context, localizer->loader, named_at);
	const struct kustomization *kustomization =
		source ? kustomization_decode(localizer->arena, localizer->diag, source) : NULL;
	struct buf out = {0};

	if (!kustomization || !localize_fields(localizer, kustomization))
		return false;

	bool printed = print_kustomization(&out, localizer->diag, kustomization);
	struct str text = buf_finish(&out, localizer->arena);

	return printed &&
	       localize_plan_file(localizer, (struct located){path_base(source->path), named_at},
				  text);
}
