#include "tools/repo/root_graph.h"

#include "base/core/map.h"
#include "base/core/memory.h"
#include "base/core/path.h"
#include "io/fs/fs.h"
#include "yaml/read/read.h"

static const struct str fields_with_folders[] = {
	STR_INIT("resources"),	STR_INIT("bases"),	  STR_INIT("components"),
	STR_INIT("generators"), STR_INIT("transformers"), STR_INIT("validators"),
};

/* NULL if the folder has no kustomization that parses. */
static const struct node *read_kustomization(struct arena *arena, struct fs *fs, struct str folder)
{
	struct diag ignored = {.arena = arena};
	struct loader loader = {.fs = fs, .root = folder, .shown = folder};
	const struct source *source =
		loader_read_kustomization(&(struct load_context){arena, &ignored}, &loader, NO_POS);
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
	return is_component(read_kustomization(arena, fs, folder));
}

struct outline {
	struct str folder;
	bool is_component;
	struct str_list uses; /* the other folders that it names */
};

static void fill_outline(struct arena *arena, struct fs *fs, struct outline *outline)
{
	struct arena scratch = {0};
	const struct node *kustomization = read_kustomization(&scratch, fs, outline->folder);

	outline->is_component = is_component(kustomization);
	for (size_t i = 0; i < COUNT_OF(fields_with_folders); i++) {
		const struct node *entries = setting(kustomization, fields_with_folders[i]);

		ITEM_EACH(entry, entries) {
			struct str path = path_from(&scratch, outline->folder, node_value(*entry));
			struct fs_found found =
				fs_find(fs, &scratch, (struct fs_query){path, outline->folder});

			if (found.kind == FS_FOLDER && !str_eq(found.path, outline->folder))
				ARRAY_PUSH(arena, &outline->uses, str_copy(arena, found.path));
		}
	}
	arena_release(&scratch);
}

struct survey {
	struct arena arena;
	struct fs *fs;
	struct outline *found; /* one for each name */
	struct map by_folder, used;
};

static bool fill_found(void *context, size_t index, struct arena *arena, struct diag *diag)
{
	const struct survey *survey = context;

	(void)diag;
	fill_outline(arena, survey->fs, &survey->found[index]);
	return true;
}

/* A route may lead out of the searched folder and back in. */
static const struct outline *outline_of(struct survey *survey, struct str folder)
{
	struct outline *outline = map_get(&survey->by_folder, folder);

	if (!outline) {
		outline = ARENA_NEW(&survey->arena, struct outline);
		outline->folder = folder;
		fill_outline(&survey->arena, survey->fs, outline);
	}
	return outline;
}

static void mark_used(struct survey *survey, const struct outline *root)
{
	ARRAY_OF(const struct outline *) pending = {0};

	ARRAY_PUSH(&survey->arena, &pending, root);
	while (pending.count) {
		const struct outline *user = pending.items[--pending.count];

		ARRAY_EACH(folder, &user->uses) {
			if (map_get(&survey->used, *folder))
				continue;
			map_put(&survey->arena, &survey->used, *folder, folder);
			ARRAY_PUSH(&survey->arena, &pending, outline_of(survey, *folder));
		}
	}
}

void root_graph_keep_leaves(struct fs *fs, struct str top, struct pool *pool,
			    struct str_list *names)
{
	struct survey survey = {.fs = fs};
	struct diag unused = {.arena = &survey.arena};
	size_t kept = 0;

	survey.found = ARENA_NEW_ARRAY(&survey.arena, struct outline, names->count);
	for (size_t i = 0; i < names->count; i++) {
		survey.found[i].folder = path_join(&survey.arena, top, names->items[i]);
		map_put(&survey.arena, &survey.by_folder, survey.found[i].folder, &survey.found[i]);
	}
	pool_each(pool, names->count, fill_found, &survey, &survey.arena, &unused);
	for (size_t i = 0; i < names->count; i++)
		if (!survey.found[i].is_component)
			mark_used(&survey, &survey.found[i]);
	for (size_t i = 0; i < names->count; i++)
		if (!survey.found[i].is_component && !map_get(&survey.used, survey.found[i].folder))
			names->items[kept++] = names->items[i];
	names->count = kept;
	arena_release(&survey.arena);
}
