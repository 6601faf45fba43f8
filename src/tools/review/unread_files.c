#include "tools/review/unread_files.h"

#include "base/core/path.h"
#include "yaml/read/read.h"

/* `$NAME/` stands for the top of another source, which has no chart and so is likely to be here. */
static void add_values_files(struct arena *arena, struct map *paths, struct str top,
			     const struct node *source)
{
	const struct node *files = node_get(node_get(source, STR("helm")), STR("valueFiles"));
	struct str name, path;

	ITEM_EACH(file, files)
		if (str_cut(node_value(*file), '/', &name, &path) &&
		    str_starts_with(name, STR("$")))
			map_put(arena, paths, path_join(arena, top, path), *file);
}

/* The set of folders and values files that only a skipped source would read. */
static struct map find_skipped_paths(struct arena *arena, const struct deployments *deployments)
{
	struct map paths = {0};

	ARRAY_EACH(each, &deployments->all) {
		const struct plan *plan = &(*each)->rendering->plan;

		if (!(*each)->rendering->skipped.count || !plan->declaration)
			continue;

		const struct node *sources = object_spec(plan->declaration->object, STR("sources"));

		ARRAY_EACH(source, &plan->sources)
			if (source->folder.len > source->top.len)
				map_put(arena, &paths, source->folder, source);
		ITEM_EACH(source, sources)
			add_values_files(arena, &paths, deployments->repository.top, *source);
	}
	return paths;
}

static bool lies_in(struct arena *arena, const struct map *folders, struct str path)
{
	for (; folders->count && path.len > 1; path = path_dir(arena, path))
		if (map_get(folders, path))
			return true;
	return false;
}

/* A workflow or the settings of some tool are YAML too, but no cluster gets them. */
static bool is_for_a_cluster(struct arena *arena, struct fs *fs, struct str path)
{
	struct str name = path_base(path), text;

	if ((!is_manifest_name(name) && !is_kustomization_name(name)) ||
	    fs_read(fs, arena, path, &text))
		return false;

	const struct source *source = source_as_utf8(arena, &(struct diag){.arena = arena},
						     source_new(arena, path, text));

	if (source)
		text = source->text;
	return is_kustomization_name(name) || str_contains(name, STR("values")) ||
	       (str_contains(text, STR("apiVersion")) && str_contains(text, STR("kind")));
}

static bool is_excluded(struct arena *arena, const struct review_request *request, struct str path)
{
	path_relative(arena, request->comparison->after.tree.real, path_dir(arena, path), &path);
	return root_is_excluded(request->selectors, str_copy(arena, path));
}

struct str_list unread_files_find(struct arena *arena, const struct review_request *request,
				  const struct str_list *changed)
{
	const struct comparison *comparison = request->comparison;
	const struct deployments *deployments = comparison->after.deployments;
	struct map skipped = find_skipped_paths(arena, deployments);
	struct str_list unread = changes_unread(comparison->changes, arena, changed), names = {0};

	/* Another shard may read any of them. */
	if (request->selectors->shard_count)
		return names;
	ARRAY_EACH(path, &unread)
		if (!map_get(&deployments->read, *path) && !is_excluded(arena, request, *path) &&
		    (lies_in(arena, &skipped, *path) ||
		     is_for_a_cluster(arena, comparison->after.tree.fs, *path)))
			ARRAY_PUSH(arena, &names,
				   repository_name(arena, &deployments->repository, *path));
	return names;
}
