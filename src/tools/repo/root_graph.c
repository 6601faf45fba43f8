#include "tools/repo/root_graph.h"

#include "base/core/map.h"
#include "base/core/memory.h"
#include "base/core/path.h"
#include "kustomize/load/loader.h"
#include "yaml/read/read.h"

static const struct str fields_with_folders[] = {
	STR_INIT("resources"),	STR_INIT("bases"),	  STR_INIT("components"),
	STR_INIT("generators"), STR_INIT("transformers"), STR_INIT("validators"),
};

static const struct str fields_with_patches[] = {
	STR_INIT("patches"),
	STR_INIT("patchesStrategicMerge"),
	STR_INIT("patchesJson6902"),
};

/* NULL if the folder has no kustomization that parses. `log` may be NULL. */
static const struct node *read_kustomization(struct arena *arena, struct fs *fs, struct str folder,
					     struct load_log *log)
{
	struct diag ignored = {.arena = arena};
	struct loader loader = {.fs = fs, .root = folder, .shown = folder};
	const struct source *source = loader_read_kustomization(
		&(struct load_context){arena, &ignored, log}, &loader, NO_POS);
	struct node *settings;

	return source && yaml_read_settings(arena, &ignored, source, &settings) ? settings : NULL;
}

/* A kustomization's field names may be in any case. */
static const struct node *setting(const struct node *kustomization, struct str name)
{
	const struct node *value = NULL;

	FIELD_EACH(field, kustomization)
		if (str_eq_ignoring_case(field_name(field), name))
			value = field->value;
	return value;
}

static bool is_component(const struct node *kustomization)
{
	return str_is(node_text(setting(kustomization, STR("kind"))), "Component");
}

bool root_graph_is_component(struct arena *arena, struct fs *fs, struct str folder)
{
	return is_component(read_kustomization(arena, fs, folder, NULL));
}

/* An item of the list is a path, or a map with one. */
static void add_paths(struct arena *arena, struct str_list *paths, struct str folder,
		      const struct node *list)
{
	ITEM_EACH(item, list) {
		struct str path =
			node_value(node_is_map(*item) ? setting(*item, STR("path")) : *item);

		if (path.len)
			ARRAY_PUSH(arena, paths, path_from(arena, folder, path));
	}
}

struct named_paths root_graph_named_paths(struct arena *arena, struct fs *fs, struct str folder)
{
	struct arena scratch = {0};
	struct load_log log = {0};
	const struct node *kustomization = read_kustomization(&scratch, fs, folder, &log);
	struct named_paths named = {
		.folder = folder,
		.file = log.read.count ? str_copy(arena, log.read.items[0])
				       : path_join(arena, folder, kustomization_names[0]),
		.is_component = is_component(kustomization),
		.is_broken = !node_is_map(kustomization),
	};

	for (size_t i = 0; i < COUNT_OF(fields_with_folders); i++)
		add_paths(arena, &named.included, folder,
			  setting(kustomization, fields_with_folders[i]));
	for (size_t i = 0; i < COUNT_OF(fields_with_patches); i++)
		add_paths(arena, &named.patches, folder,
			  setting(kustomization, fields_with_patches[i]));
	arena_release(&scratch);
	return named;
}

static struct str describe_graph_at(struct arena *arena, struct fs *fs, struct str path)
{
	struct str folder = path_parent(path);
	struct fs_found found = fs_find(fs, arena, (struct fs_query){path});

	/* A link may lead to a folder with roots. */
	if (found.crossed_link)
		return found.path;
	if (found.kind == FS_MISSING || !is_kustomization_name(path_base(path)))
		return STR("");

	struct named_paths named = root_graph_named_paths(arena, fs, folder);

	return str_format(arena, "%d %d %s\n\n%s", named.is_component, named.is_broken,
			  str_join(arena, &named.included, STR("\n")).ptr,
			  str_join(arena, &named.patches, STR("\n")).ptr);
}

bool root_graph_is_same(struct fs *first, struct fs *second, const struct str_list *changed)
{
	struct arena arena = {0};
	bool is_same = true;

	for (size_t i = 0; is_same && i < changed->count; i++) {
		is_same = str_eq(describe_graph_at(&arena, first, changed->items[i]),
				 describe_graph_at(&arena, second, changed->items[i]));
		arena_reset(&arena);
	}
	arena_release(&arena);
	return is_same;
}

struct graph_node {
	struct str folder;
	bool is_component;
	struct str_list uses; /* the other folders that its kustomization names */
};

static void fill_node(struct arena *arena, struct fs *fs, struct graph_node *node)
{
	struct arena scratch = {0};
	struct named_paths named = root_graph_named_paths(&scratch, fs, node->folder);

	node->is_component = named.is_component;
	ARRAY_EACH(path, &named.included) {
		struct fs_found found =
			fs_find(fs, &scratch, (struct fs_query){*path, node->folder});

		if (found.kind == FS_FOLDER && !str_eq(found.path, node->folder))
			ARRAY_PUSH(arena, &node->uses, str_copy(arena, found.path));
	}
	arena_release(&scratch);
}

struct root_graph {
	struct arena arena;
	struct fs *fs;
	struct graph_node *found; /* one for each root that was found */
	struct map by_folder, used;
};

static bool fill_found(void *context, size_t index, struct arena *arena, struct diag *diag)
{
	const struct root_graph *graph = context;

	(void)diag;
	fill_node(arena, graph->fs, &graph->found[index]);
	return true;
}

/* A chain of bases may leave the searched folder and come back, so outside folders are read too. */
static const struct graph_node *node_for_folder(struct root_graph *graph, struct str folder)
{
	struct graph_node *node = map_get(&graph->by_folder, folder);

	if (!node) {
		node = ARENA_NEW(&graph->arena, struct graph_node);
		node->folder = folder;
		fill_node(&graph->arena, graph->fs, node);
	}
	return node;
}

static void mark_used(struct root_graph *graph, const struct graph_node *root)
{
	ARRAY_OF(const struct graph_node *) pending = {0};

	ARRAY_PUSH(&graph->arena, &pending, root);
	while (pending.count) {
		const struct graph_node *user = pending.items[--pending.count];

		ARRAY_EACH(folder, &user->uses) {
			if (map_get(&graph->used, *folder))
				continue;
			map_put(&graph->arena, &graph->used, *folder, folder);
			ARRAY_PUSH(&graph->arena, &pending, node_for_folder(graph, *folder));
		}
	}
}

void root_graph_keep_leaves(struct fs *fs, struct str top, struct pool *pool,
			    struct str_list *names)
{
	struct root_graph graph = {.fs = fs};
	struct diag unused = {.arena = &graph.arena};
	size_t kept = 0;

	graph.found = ARENA_NEW_ARRAY(&graph.arena, struct graph_node, names->count);
	for (size_t i = 0; i < names->count; i++) {
		graph.found[i].folder = path_join(&graph.arena, top, names->items[i]);
		map_put(&graph.arena, &graph.by_folder, graph.found[i].folder, &graph.found[i]);
	}
	pool_each(pool, names->count, fill_found, &graph, &graph.arena, &unused);
	for (size_t i = 0; i < names->count; i++)
		if (!graph.found[i].is_component)
			mark_used(&graph, &graph.found[i]);
	for (size_t i = 0; i < names->count; i++)
		if (!graph.found[i].is_component && !map_get(&graph.used, graph.found[i].folder))
			names->items[kept++] = names->items[i];
	names->count = kept;
	arena_release(&graph.arena);
}
