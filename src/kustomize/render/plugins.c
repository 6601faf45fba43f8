/* The configurations under `generators`, `transformers` and `validators`. */
#include "base/core/map.h"
#include "base/core/path.h"
#include "kube/resource/read.h"
#include "kustomize/plugin/left_out.h"
#include "kustomize/render/target.h"

/* Adds the entry if it parses as resources. A single line that does not is taken for a path. */
static bool add_inline(struct target *target, struct located entry, struct resource_set *configs,
		       bool *is_inline)
{
	struct diag tentative = diag_tentative(target->load.diag);
	struct step step = target_quiet_step(target, entry.pos);
	struct resource_list resources = {0};

	step.diag = &tentative;
	*is_inline = resources_read(&step, NULL, configs->schemas,
				    source_embedded(step.arena, entry), &resources);
	if (!*is_inline && !str_has_char(entry.text, '\n'))
		return true;
	step.diag = target->load.diag;
	diag_take(step.diag, &tentative);
	if (!*is_inline)
		return false;

	const struct origin *origin =
		target_origin_of(target, path_base(target->kustomization->source->path));

	ARRAY_EACH(resource, &resources)
		if ((origin && !origin_set(&step, *resource, origin_text(step.arena, origin))) ||
		    !resource_set_append(&step, configs, *resource))
			return false;
	return true;
}

static struct pos entry_of(const struct resource *config, const struct map *entries_by_file)
{
	struct pos own = node_pos(config->root);
	const struct located *entry =
		own.source ? map_get(entries_by_file, own.source->path) : NULL;

	if (entry)
		return entry->pos;
	return config->brought_by.source ? config->brought_by : own;
}

static bool add_plugin(struct target *target, const struct resource *config, struct pos entry,
		       struct plugins *plugins)
{
	struct arena *arena = target->load.arena;
	struct plugin plugin = {.config = config, .entry = entry};
	struct origin origin;

	if (str_is(config->id.gvk.version, "builtin") && !config->id.gvk.group.len) {
		struct builtin *builtin = ARENA_NEW(arena, struct builtin);

		if (!builtin_decode(arena, target->load.diag, config->root, builtin))
			return false;
		plugin.builtin = builtin;
	}
	if (origin_of_plugin(arena, config, &origin))
		plugin.origin = arena_copy(arena, &origin, sizeof(origin));
	ARRAY_PUSH(arena, plugins, plugin);
	return true;
}

/* Inline entries come first, wherever they stand in the list. */
bool plugins_load(struct target *target, const struct located_list *entries,
		  struct resource_set *set, struct plugins *plugins)
{
	struct accumulator configs = {.resources.schemas = set->schemas};
	struct arena *arena = target->load.arena;
	struct located_list paths = {0};
	struct map entries_by_file = {0};

	if (!entries->count)
		return true;
	ARRAY_EACH(entry, entries) {
		bool is_inline;

		if (!add_inline(target, *entry, &configs.resources, &is_inline))
			return false;
		if (!is_inline)
			ARRAY_PUSH(arena, &paths, *entry);
	}
	if (!accumulate_entries(target, &paths, &configs))
		return false;
	resource_set_use_schemas(set, configs.resources.schemas);
	ARRAY_EACH(path, &paths)
		map_put(arena, &entries_by_file, loader_show(arena, target->loader, path->text),
			path);
	ARRAY_EACH(config, &configs.resources)
		if (!add_plugin(target, *config, entry_of(*config, &entries_by_file), plugins))
			return false;
	return true;
}

bool plugins_leave_out(struct target *target, const struct plugin *plugin)
{
	const struct plugin_options *options = &target->build->builder->options->plugins;
	const struct builtin *builtin = plugin->builtin;

	/* What the deploying tool would never run is a mistake in the root, and stays an error. */
	if (!target->load.leaves_out || options->forbidden_by)
		return false;

	struct step step = target_quiet_step(target, NO_POS);
	struct plugin_call call = {&step, options, NULL, &target->load, target->loader};

	if (!builtin)
		return plugin_leave_out(&call, plugin->config);
	return builtin->kind == BUILTIN_HELM &&
	       helm_leave_out(&call, &builtin->helm.globals, &builtin->helm.chart);
}
