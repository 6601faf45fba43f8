#include "tools/review/unread_files.h"

#include "base/core/path.h"
#include "yaml/read/read.h"

static struct map find_skipped_folders(struct arena *arena, const struct deployments *deployments)
{
	struct map folders = {0};

	ARRAY_EACH(each, &deployments->all)
		if ((*each)->rendering->skipped.count)
			ARRAY_EACH(source, &(*each)->rendering->plan.sources)
				if (source->folder.len > source->top.len)
					map_put(arena, &folders, source->folder, source);
	return folders;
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
	struct map skipped = find_skipped_folders(arena, deployments);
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
