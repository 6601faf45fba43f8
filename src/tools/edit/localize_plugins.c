/* Localizing patches and plugin configurations, and the files that built-in plugins name. */
#include "base/core/memory.h"
#include "kube/resource/read.h"
#include "kube/resource/set.h"
#include "tools/edit/localizer.h"
#include "yaml/write/print.h"

/* Files are copied in this order. Upstream: api/internal/localizer/builtinplugins.go. */
static const struct {
	const char *kind, *field;
	localize_function *localize_entry;
	const char *item_field; /* for a list of maps: the field of each map that holds the path */
} file_fields[] = {
	{"ConfigMapGenerator", "env", localize_file},
	{"ConfigMapGenerator", "envs", localize_file},
	{"ConfigMapGenerator", "files", localize_file_source},
	{"SecretGenerator", "env", localize_file},
	{"SecretGenerator", "envs", localize_file},
	{"SecretGenerator", "files", localize_file_source},
	{"HelmChartInflationGenerator", "valuesFile", localize_file},
	{"HelmChartInflationGenerator", "additionalValuesFiles", localize_file},
	{"HelmChartInflationGenerator", "chartHome", localize_chart_home},
	{"PatchTransformer", "path", localize_file},
	{"PatchJson6902Transformer", "path", localize_file},
	{"PatchStrategicMergeTransformer", "paths", localize_patch},
	{"ReplacementTransformer", "replacements", localize_file, "path"},
};

bool localize_read_resources(const struct localizer *localizer, struct diag *diag,
			     const struct source *source, struct resource_list *resources)
{
	struct step step = {localizer->arena, diag};
	struct resource_set set = {.schemas = localizer->plan->schemas};

	if (!resources_read(&step, NULL, set.schemas, source, resources))
		return false;
	ARRAY_EACH(resource, resources)
		if (!resource_set_append(&step, &set, *resource))
			return false;
	return true;
}

/* `*file` is NULL if the resources are written in the entry itself. */
static bool read_entry(const struct localizer *localizer, struct located entry,
		       struct resource_list *resources, const struct source **file)
{
	struct diag inline_attempt = diag_tentative(localizer->diag);

	*file = NULL;
	if (localize_read_resources(localizer, &inline_attempt,
				    source_embedded(localizer->arena, entry), resources))
		return true;
	if (str_has_char(entry.text, '\n')) {
		diag_take(localizer->diag, &inline_attempt);
		return false;
	}
	ARRAY_CLEAR(resources);
	*file = loader_read(&localizer->plan->context, localizer->loader, entry);
	return *file && localize_read_resources(localizer, localizer->diag, *file, resources);
}

bool localize_patch(const struct localizer *localizer, struct located *entry)
{
	struct resource_list resources = {0};
	const struct source *file;

	return read_entry(localizer, *entry, &resources, &file) &&
	       (!file || localize_file_as(localizer, entry, file->text));
}

/* An absent field counts as empty, which for a chart home is the default one. */
static bool localize_scalar(const struct localizer *localizer, struct node *node,
			    localize_function *localize_entry)
{
	struct located entry = node_located(node);

	if (node && !node_is_scalar(node))
		return error_at(localizer->diag, entry.pos, "expected a path, found %s",
				node_kind_name(node));
	if (!localize_entry(localizer, &entry))
		return false;
	if (node && entry.text.len) {
		node->text = entry.text.ptr;
		node->len = (uint32_t)entry.text.len;
		node->tag = TAG_STR;
	}
	return true;
}

static bool localize_plugin(const struct localizer *localizer, const struct resource *plugin)
{
	if (!str_is(plugin->id.gvk.version, "builtin"))
		return true;
	for (size_t i = 0; i < COUNT_OF(file_fields); i++) {
		if (!str_is(plugin->id.gvk.kind, file_fields[i].kind))
			continue;

		struct node *value = node_get(plugin->root, str_from(file_fields[i].field));
		struct str item_field = str_from(file_fields[i].item_field);
		struct node_list items = node_is_list(value)
						 ? (struct node_list){value->items, value->len}
						 : (struct node_list){&value, 1};

		ARRAY_EACH(item, &items)
			if (!localize_scalar(localizer,
					     item_field.len ? node_get(*item, item_field) : *item,
					     file_fields[i].localize_entry))
				return false;
	}
	return true;
}

static bool print_plugins(const struct localizer *localizer, const struct resource_list *plugins,
			  struct buf *out)
{
	ARRAY_EACH(plugin, plugins) {
		if (plugin != plugins->items)
			buf_add(out, STR("---\n"));
		if (!yaml_print(out, localizer->diag, (*plugin)->root))
			return false;
	}
	return true;
}

bool localize_plugins(const struct localizer *localizer, struct located *entry)
{
	struct resource_list plugins = {0};
	const struct source *file;
	struct buf out = {0};

	if (!read_entry(localizer, *entry, &plugins, &file))
		return false;
	ARRAY_EACH(plugin, &plugins)
		if (!localize_plugin(localizer, *plugin))
			return false;

	bool printed = print_plugins(localizer, &plugins, &out);
	struct str text = buf_finish(&out, localizer->arena);

	if (!printed)
		return false;
	if (file)
		return localize_file_as(localizer, entry, text);
	entry->text = text;
	return true;
}
