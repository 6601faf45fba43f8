#include "tools/gitops/deployments.h"

#include <stdlib.h>

#include "base/core/memory.h"
#include "base/core/path.h"
#include "base/diag/diag_store.h"
#include "tools/gitops/reach.h"

/* Follows each entry point that is no part of one before it. */
static bool follow_entries(struct deployments *deployments, struct diag *diag)
{
	struct arena *arena = &deployments->arena;
	const struct repository *repository = &deployments->repository;
	const struct gitops_options *options = &deployments->options;
	struct entry_points entries = entry_points_find(arena, repository, options->schemas);
	struct map own_urls = argocd_own_urls(arena, repository);
	struct planner planner = {repository, options, &own_urls, .objects.arena = arena};
	struct reach reach = {arena, repository};

	ARRAY_EACH(entry, &entries) {
		struct deployment_tree tree;

		if (reach_covers(&reach, entry))
			continue;
		if (!deployment_tree_follow(&tree, entry, planner, &deployments->renderer, diag))
			return false;
		reach_add(&reach, &tree);
		ARRAY_PUSH(arena, &deployments->trees, tree);
	}
	return true;
}

/* Flux is installed once for a cluster, so what lies outside all such trees is not in use. */
static bool has_flux_cluster(const struct deployments *deployments)
{
	ARRAY_EACH(tree, &deployments->trees)
		if (tree->entry->is_flux && deployment_tree_is_cluster(tree))
			return true;
	return false;
}

/* Drops the trees that turned out to be unused, or parts of later ones. */
static void keep_outermost(struct deployments *deployments)
{
	struct reach reach = {&deployments->arena, &deployments->repository};
	struct deployment_tree *trees = deployments->trees.items;
	size_t first_kept = deployments->trees.count;
	bool needs_cluster = has_flux_cluster(deployments);

	for (size_t i = first_kept; i--;) {
		if (reach_covers(&reach, trees[i].entry) ||
		    (needs_cluster && trees[i].entry->is_flux &&
		     !trees[i].entry->is_among_clusters && !deployment_tree_is_cluster(&trees[i])))
			continue;
		reach_add(&reach, &trees[i]);
		trees[--first_kept] = trees[i];
	}
	deployments->trees.count -= first_kept;
	if (first_kept)
		memmove(trees, trees + first_kept, deployments->trees.count * sizeof(*trees));
	deployments->read = reach.files;
}

/* Every Flux deployment reads each `.sourceignore`, wherever it is. */
static bool reads_in(const struct rendering *rendering, struct str folder)
{
	ARRAY_EACH(file, &rendering->log.read)
		if (path_is_within(*file, folder) && !str_is(path_base(*file), ".sourceignore"))
			return true;
	return false;
}

static void select_deployment(const struct deployments *deployments, struct deployment *deployment)
{
	const struct plan *plan = &deployment->rendering->plan;
	struct str asked = deployments->repository.asked.real;
	bool is_within = path_is_within(deployment->entry->folder, asked);

	ARRAY_EACH(source, &plan->sources)
		is_within |= source->folder.len && path_is_within(source->folder, asked);
	if (!is_within && deployments->options.selects_readers)
		is_within = reads_in(deployment->rendering, asked);
	deployment->is_in_folder = is_within;
	deployment->is_selected =
		is_within && !plan->is_excluded &&
		root_is_in_shard(deployments->options.selectors, deployment->name);
}

static int compare_names(const void *left, const void *right)
{
	return str_compare((*(struct deployment *const *)left)->name,
			   (*(struct deployment *const *)right)->name);
}

static void list_deployments(struct deployments *deployments)
{
	struct arena *arena = &deployments->arena;
	struct deployment_list *all = &deployments->all;

	ARRAY_EACH(tree, &deployments->trees) {
		ARRAY_EACH(each, &tree->deployments) {
			struct deployment *deployment = *each;

			/* An entry point's folder may be called like a deployment of another. */
			while (map_get(&deployments->by_name, deployment->name))
				deployment->name = str_concat(arena, deployment->name, STR("~"));
			map_put(arena, &deployments->by_name, deployment->name, deployment);
			select_deployment(deployments, deployment);
			ARRAY_PUSH(arena, all, deployment);
		}
	}
	if (all->count > 1)
		qsort(all->items, all->count, sizeof(struct deployment *), compare_names);
}

static struct deployments *deployments_new(const struct gitops_options *options)
{
	struct deployments *deployments = must_calloc(1, sizeof(*deployments));

	deployments->options = *options;
	deployments->renderer.builders = (struct source_builders){
		&deployments->arena, &deployments->repository, &deployments->options};
	return deployments;
}

/* Closes `deployments` and returns NULL after an error, which then points into no rendering. */
static struct deployments *render_all(struct deployments *deployments, bool is_open,
				      struct diag *diag)
{
	struct diag own = {.arena = &deployments->arena};

	if (is_open && follow_entries(deployments, &own)) {
		keep_outermost(deployments);
		list_deployments(deployments);
		return deployments;
	}

	struct diag_store store = DIAG_STORE_INIT;
	struct diag kept = diag_store_copy(&store, &own);

	arena_adopt(diag->arena, &store.arena);
	diag_take(diag, &kept);
	deployments_close(deployments);
	return NULL;
}

struct deployments *deployments_open(const struct root_tree *asked,
				     const struct gitops_options *options, struct diag *diag)
{
	struct deployments *deployments = deployments_new(options);
	bool is_open = repository_open(&deployments->repository, asked, options->selectors,
				       options->pool, diag);

	return render_all(deployments, is_open, diag);
}

struct deployments *deployments_open_earlier(const struct deployments *later,
					     const struct earlier_revision *earlier,
					     struct diag *diag)
{
	struct deployments *deployments = deployments_new(&later->options);
	struct repository *repository = &deployments->repository;

	*repository = later->repository;
	repository->asked.fs = earlier->fs;
	deployments->options.schemas = earlier->schemas;
	deployments->renderer.later = &later->renderer;
	deployments->renderer.changes = earlier->changes;

	bool is_open =
		(earlier->changed &&
		 declaring_files_are_same(earlier->fs, later->repository.asked.fs,
					  earlier->changed)) ||
		repository_search(repository, later->options.selectors, later->options.pool, diag);

	return render_all(deployments, is_open, diag);
}

void deployments_close(struct deployments *deployments)
{
	if (!deployments)
		return;
	source_builders_close(&deployments->renderer.builders);
	arena_release(&deployments->arena);
	free(deployments);
}

const struct deployment *deployments_find(const struct deployments *deployments, struct str name)
{
	return map_get(&deployments->by_name, name);
}

void deployments_deselect_unchanged(struct deployments *deployments,
				    const struct deployments *earlier)
{
	ARRAY_EACH(each, &deployments->all) {
		const struct deployment *before = deployments_find(earlier, (*each)->name);

		if (before && before->rendering == (*each)->rendering)
			(*each)->is_selected = false;
	}
}

struct root_list deployments_roots(struct arena *arena, const struct deployments *deployments)
{
	struct root_list roots = {0};

	ARRAY_EACH(each, &deployments->all)
		if ((*each)->is_selected && (*each)->rendering->status != ROOT_SKIPPED)
			ARRAY_PUSH(arena, &roots,
				   (struct root){.name = str_copy(arena, (*each)->name)});
	return roots;
}

const struct deployment *deployments_find_nearest(const struct deployments *deployments,
						  const struct deployment *other)
{
	const struct deployment *found = deployments_find(deployments, other->name);

	for (const struct deployment *above = other->parent; above && !found; above = above->parent)
		found = deployments_find(deployments, above->name);
	return found ? found : deployments_find(deployments, other->entry->name);
}

bool deployments_lose_sight_of(const struct deployments *deployments,
			       const struct deployment *other)
{
	const struct deployment *nearest = deployments_find_nearest(deployments, other);

	if (!nearest)
		return false;
	if (str_eq(nearest->name, other->name))
		return nearest->rendering->status == ROOT_SKIPPED;
	return nearest->rendering->status != ROOT_DONE && !nearest->rendering->has_partial;
}

enum root_status deployment_take(const struct deployment *deployment, struct diag *diag,
				 struct resource_set *resources)
{
	const struct rendering *rendering = deployment->rendering;

	diag_repeat(diag, &rendering->diag, NULL);
	*resources = (struct resource_set){.schemas = rendering->resources.schemas,
					   .may_repeat_id = true};
	ARRAY_EACH(resource, &rendering->resources)
		ARRAY_PUSH(diag->arena, resources, resource_clone(diag->arena, *resource));
	return rendering->status;
}
