#include "tools/gitops/reach.h"

#include "base/core/path.h"

static void add_rendering(struct reach *reach, const struct rendering *rendering,
			  const struct entry_point *entry)
{
	bool failed = rendering->status == ROOT_FAILED && !rendering->lacks_path &&
		      !rendering->has_partial;

	reach->has_failure |= failed;
	ARRAY_EACH(file, &rendering->log.read)
		map_put(reach->arena, &reach->files, *file, file);
	if (rendering->plan.entry && entry->kind != ENTRY_FOLDER)
		return;
	ARRAY_EACH(source, &rendering->plan.sources) {
		if (!source->folder.len)
			continue;
		if (failed && rendering->source->artifact)
			map_put(reach->arena, &reach->failed_folders, source->folder, source);

		/* A deployment that lies in its own folder says nothing about others beside it. */
		if (!path_is_within(entry->folder, source->folder))
			map_put(reach->arena, &reach->folders, source->folder, source);
	}
}

void reach_add(struct reach *reach, const struct deployment_tree *tree)
{
	add_rendering(reach, tree->start, tree->entry);
	ARRAY_EACH(deployment, &tree->deployments)
		add_rendering(reach, (*deployment)->rendering, tree->entry);
}

static bool lies_in(const struct reach *reach, const struct map *folders, struct str folder)
{
	for (; folder.len > reach->repository->top.len; folder = path_dir(reach->arena, folder))
		if (map_get(folders, folder))
			return true;
	return map_get(folders, folder) != NULL;
}

static bool reads_all(const struct reach *reach, const struct str_list *files)
{
	ARRAY_EACH(file, files)
		if (!map_get(&reach->files, *file))
			return false;
	return true;
}

bool reach_covers(const struct reach *reach, const struct entry_point *entry)
{
	if (reads_all(reach, &entry->files) ||
	    lies_in(reach, &reach->failed_folders, entry->folder))
		return true;

	/* The deployment that names it may be the child of one that has failed. */
	return !entry->is_cluster && ((entry->is_named && reach->has_failure) ||
				      lies_in(reach, &reach->folders, entry->folder));
}
