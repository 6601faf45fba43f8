/*
 * Upstream fills a chart's settings from the flags, and then decodes the chart's configuration over
 * them. See Config in api/internal/builtins/HelmChartInflationGenerator.go.
 */
#include "base/core/memory.h"
#include "kustomize/plugin/plugin.h"

/* The capacity of a Go slice of strings to which `count` items were appended one by one. */
static size_t go_slice_capacity(size_t count)
{
	static const size_t capacities[] = {1, 2, 4, 8, 16, 32, 71, 143, 303, 591, 1023};

	for (size_t i = 0; i < COUNT_OF(capacities); i++)
		if (count <= capacities[i])
			return capacities[i];
	return count;
}

static void fill_from_flag(struct arena *arena, struct located_list *shared,
			   const struct str_list *flag)
{
	shared->count = flag->count;
	shared->capacity = go_slice_capacity(flag->count);
	shared->items = ARENA_NEW_ARRAY(arena, struct located, shared->capacity);
	for (size_t i = 0; i < flag->count; i++)
		shared->items[i].text = flag->items[i];
}

/*
 * Go decodes the chart's list into the very array that holds the flag's. A list that fits stays
 * there, where the next chart may overwrite it. A longer one moves out once the array is full.
 */
static void overwrite_shared(struct arena *arena, struct located_list *shared,
			     struct located_list *own)
{
	for (size_t i = 0; i < own->count && i < shared->capacity; i++)
		shared->items[i] = (struct located){str_copy(arena, own->items[i].text)};
	if (own->count <= shared->capacity)
		own->items = shared->items;
}

/* Field names ignore letter case, as in all settings. Returns NULL if there is no such field. */
static const struct node *written_value(const struct node *config, struct str name)
{
	FIELD_EACH(field, config)
		if (str_eq_ignoring_case(field_name(field), name))
			return field->value;
	return NULL;
}

void helm_apply_flags(struct arena *arena, const struct plugin_options *options,
		      struct located_list *shared, const struct node *config,
		      struct helm_chart *chart)
{
	/* A null empties a list, but leaves a string or a boolean as it was. */
	if (!chart->kube_version.text.len &&
	    node_is_null(written_value(config, STR("kubeVersion"))))
		chart->kube_version.text = options->helm_kube_version;
	if (node_is_null(written_value(config, STR("debug"))))
		chart->debug |= options->helm_debug;

	/* Without helm the chart is refused later, and other threads may be using `shared`. */
	if (!options->helm_api_versions.count || !plugin_options_allow_helm(options))
		return;
	if (!shared->items)
		fill_from_flag(arena, shared, &options->helm_api_versions);
	if (chart->api_versions.count)
		overwrite_shared(arena, shared, &chart->api_versions);
	else if (!written_value(config, STR("apiVersions")))
		chart->api_versions = *shared;
}
