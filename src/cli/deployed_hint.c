#include "cli/deployed_hint.h"

#include "base/core/escape.h"
#include "base/core/path.h"

/* A file that is gone counts if a deployment lists its folder or looks for it. */
static bool is_used(struct arena *arena, const struct map *used, struct str path)
{
	return map_get(used, path) ||
	       (is_manifest_name(path) && map_get(used, path_dir(arena, path)));
}

static struct str find_used(struct arena *arena, const struct deployments *deployments,
			    const struct str_list *paths)
{
	struct map used = {0};

	ARRAY_EACH(each, &deployments->all) {
		const struct load_log *log = &(*each)->rendering->log;

		ARRAY_EACH(path, &log->read)
			map_put(arena, &used, *path, path);
		ARRAY_EACH(path, &log->probed)
			map_put(arena, &used, *path, path);
	}
	ARRAY_EACH(path, paths)
		if (is_used(arena, &used, *path))
			return path_clean(arena,
					  repository_show(arena, &deployments->repository, *path));
	return STR("");
}

void add_deployed_hint(struct buf *out, const struct root_selection *selection,
		       struct changes *changes)
{
	const struct root_selectors *selectors = &selection->selectors;

	/* A root that was left out may well read the file. */
	if (selectors->exclude.count || selectors->shard_count)
		return;

	struct arena arena = {0};
	struct diag ignored = {.arena = &arena};
	struct str_list unread = changes_list_unread(changes, &arena);
	struct gitops_options options = {selectors, &(struct build_options){0},
					 selection->setup->schemas, .pool = selection->setup->pool};
	struct deployments *deployments =
		unread.count ? deployments_open(&selection->tree, &options, &ignored) : NULL;
	struct str file = deployments ? find_used(&arena, deployments, &unread) : STR("");

	if (file.len) {
		buf_add(out, STR("hint: "));
		buf_add_escaped(out, file);
		buf_add(out,
			STR(" has changed, and only Flux or Argo CD reads it; add --deployed\n"));
	}
	deployments_close(deployments);
	arena_release(&arena);
}
