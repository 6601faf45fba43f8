#include "tools/gitops/inputs.h"

struct collector {
	struct arena *arena;
	struct fs *disk;
	struct str_list paths;
	struct map seen; /* a set of paths as messages show them */
};

static void add_file_of(struct collector *collector, const struct source *source)
{
	while (source && source->host.source)
		source = source->host.source;
	if (!source || !map_add_key(collector->arena, &collector->seen, source->path))
		return;

	struct fs_query query = {fs_absolute(collector->disk, collector->arena, source->path)};
	struct fs_found found = fs_find(collector->disk, collector->arena, query);

	if (found.kind == FS_FILE)
		ARRAY_PUSH(collector->arena, &collector->paths, found.path);
}

static void add_files_of(struct collector *collector, const struct node *node)
{
	add_file_of(collector, node_pos(node).source);
	ITEM_EACH(item, node)
		add_files_of(collector, *item);
	FIELD_EACH(field, node)
		add_files_of(collector, field->value);
}

struct str_list deployment_inputs(struct arena *arena, struct fs *disk,
				  const struct deployment *deployment)
{
	const struct rendering *rendering = deployment->rendering;
	struct collector collector = {arena, disk};

	ARRAY_EACH(path, &rendering->log.read)
		ARRAY_PUSH(arena, &collector.paths, *path);
	if (deployment->declaration)
		add_files_of(&collector,
			     node_get(deployment->declaration->object->root, STR("spec")));
	ARRAY_EACH(variable, &rendering->plan.variables)
		add_file_of(&collector, variable->value.pos.source);
	add_file_of(&collector, rendering->plan.ignore.pos.source);
	return collector.paths;
}
