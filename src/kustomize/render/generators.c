/* The generators of one kustomization, in order. Upstream: kusttarget_configplugin.go. */
#include "kube/resource/metadata.h"
#include "kustomize/generate/generate.h"
#include "kustomize/render/target.h"

static bool generate(struct target *target, struct step *step, const struct plugin *plugin,
		     const struct schemas *schemas, struct resource_list *generated)
{
	const struct builtin *builtin = plugin->builtin;
	struct generation generation = {step, schemas, &target->load, target->loader};
	struct resource *resource = NULL;

	if (!builtin || builtin->kind == BUILTIN_HELM) {
		struct plugin_call call = target_plugin_call(target, step, schemas);

		return builtin ? helm_generate(&call, &builtin->helm.globals, &builtin->helm.chart,
					       generated)
			       : plugin_generate(&call, plugin->config, generated);
	}
	if (builtin->kind == BUILTIN_IAM_POLICY) {
		resource = generate_iam_policy(&generation, &builtin->iam_policy);
	} else if (builtin->kind <= BUILTIN_LAST_GENERATOR) {
		/* `generatorOptions` do not reach a generator with its own configuration. */
		resource = generate_config_map_or_secret(
			&generation, builtin->kind == BUILTIN_SECRET, &builtin->generator,
			plugin->config ? NULL : target->kustomization->generator_options);
	} else {
		error_at(step->diag, step->pos, "a %.*s is not a generator",
			 STR_ARG(builtin_kind_name(builtin->kind)));
		diag_hint(step->diag, "list it under `transformers`");
	}
	if (resource)
		ARRAY_PUSH(step->arena, generated, resource);
	return resource != NULL;
}

/* In a partial build, what a generator would merge into may have been left out. */
static bool add_generated(struct target *target, struct step *step, struct resource_set *set,
			  struct resource *resource)
{
	if (load_is_partial(&target->load) && !resource_set_find(step, set, &resource->id).count)
		return resource_set_append(step, set, resource);
	return generated_add_to_set(step, set, resource);
}

static bool run_generator(struct target *target, struct str name, struct pos pos,
			  const struct plugin *plugin, struct resource_set *set)
{
	if (plugins_leave_out(target, plugin))
		return true;

	struct step step = target_begin_step(target, name, pos);
	struct resource_list generated = {0};

	if (!generate(target, &step, plugin, set->schemas, &generated))
		return false;
	if (!plugin->builtin || plugin->builtin->kind == BUILTIN_HELM)
		target_bring_in(target, plugin->config ? plugin->entry : pos, generated.items,
				generated.count);
	ARRAY_EACH(resource, &generated) {
		if (plugin->origin && !annotation_get((*resource)->root, ORIGIN_ANNOTATION) &&
		    !origin_set(&step, *resource, origin_text(step.arena, plugin->origin)))
			return false;
		if (!add_generated(target, &step, set, *resource))
			return false;
	}
	step.keeps_hash_layout = true; /* a generator only adds or replaces whole resources */
	target_end_step(target, &step, set);
	return true;
}

static bool run_field(struct target *target, struct str field, const struct builtin *builtin,
		      struct resource_set *set)
{
	struct plugin plugin = {.builtin = builtin,
				.origin = target_origin_of_builtin(target, builtin->kind)};

	return run_generator(target, field, builtin->pos, &plugin, set);
}

static bool run_data_generator(struct target *target, enum builtin_kind kind,
			       const struct generator_settings *settings, struct resource_set *set)
{
	struct builtin builtin = {.kind = kind, .pos = settings->pos, .generator = *settings};

	return run_field(
		target, kind == BUILTIN_SECRET ? STR("secretGenerator") : STR("configMapGenerator"),
		&builtin, set);
}

struct charts {
	ARRAY_MEMBERS(struct builtin);
};

static void apply_helm_flags(struct target *target, const struct node *config,
			     struct helm_chart *chart)
{
	struct build *build = target->build;
	struct plugin_options options = build->builder->options->plugins;

	options.helm_kube_version =
		str_or(build->part->helm_kube_version, options.helm_kube_version);
	if (build->part->helm_api_versions.count)
		options.helm_api_versions = build->part->helm_api_versions;
	helm_apply_flags(build->request->arena, &options, &build->helm_api_versions, config, chart);
}

static struct charts configure_charts(struct target *target)
{
	struct charts charts = {0};

	ARRAY_EACH(chart, &target->kustomization->helm_charts) {
		struct builtin builtin = {
			.kind = BUILTIN_HELM, .pos = chart->pos, .helm.chart = *chart};

		if (target->kustomization->helm_globals)
			builtin.helm.globals = *target->kustomization->helm_globals;
		if (!chart->namespace.text.len)
			builtin.helm.chart.namespace =
				(struct located){target->helm_namespace, chart->pos};
		apply_helm_flags(target, NULL, &builtin.helm.chart);
		ARRAY_PUSH(target->load.arena, &charts, builtin);
	}
	return charts;
}

static void configure_chart_plugins(struct target *target, struct plugins *plugins)
{
	ARRAY_EACH(plugin, plugins) {
		if (!plugin->builtin || plugin->builtin->kind != BUILTIN_HELM)
			continue;

		struct builtin *builtin =
			arena_copy(target->load.arena, plugin->builtin, sizeof(*builtin));

		apply_helm_flags(target, plugin->config->root, &builtin->helm.chart);
		plugin->builtin = builtin;
	}
}

/* Every chart is configured before any runs, which matters for helm_apply_flags. */
bool run_generators(struct target *target, struct resource_set *set)
{
	const struct kustomization *kustomization = target->kustomization;
	struct charts charts = configure_charts(target);
	struct plugins plugins = {0};

	if (!plugins_load(target, &kustomization->generators, set, &plugins))
		return false;
	configure_chart_plugins(target, &plugins);
	ARRAY_EACH(settings, &kustomization->config_map_generator)
		if (!run_data_generator(target, BUILTIN_CONFIG_MAP, settings, set))
			return false;
	ARRAY_EACH(settings, &kustomization->secret_generator)
		if (!run_data_generator(target, BUILTIN_SECRET, settings, set))
			return false;
	ARRAY_EACH(chart, &charts)
		if (!run_field(target, STR("helmCharts"), chart, set))
			return false;
	ARRAY_EACH(plugin, &plugins)
		if (!run_generator(target, plugin->config->id.gvk.kind,
				   node_pos(plugin->config->root), plugin, set))
			return false;
	return true;
}
