#include "tools/diff/comparison.h"

#include "base/core/memory.h"
#include "base/core/path.h"
#include "tools/repo/root_build.h"

static bool find_on_side(struct diff_side *side, const struct root_selectors *selectors,
			 struct pool *pool, struct diag *diag, struct root_list *selected)
{
	struct root_list all;

	if (!side->tree.fs)
		return true;
	if (!roots_find_with_bases(&side->tree, selectors, pool, diag, selected, &all))
		return false;

	/* A root that has become a base, or stopped being one, is neither added nor removed. */
	ARRAY_EACH(root, &all)
		map_put(diag->arena, &side->present, root->name, root);
	return true;
}

static struct root_list join_roots(struct arena *arena, const struct root_list *first,
				   const struct root_list *second)
{
	const struct root_list *lists[] = {first, second};
	struct root_list roots = {0};
	struct map seen = {0};

	for (size_t i = 0; i < COUNT_OF(lists); i++)
		ARRAY_EACH(root, lists[i])
			if (map_add_key(arena, &seen, root->name))
				ARRAY_PUSH(arena, &roots, *root);
	roots_sort(&roots);
	return roots;
}

bool comparison_find_roots(struct comparison *comparison, const struct root_selectors *selectors,
			   struct pool *pool, struct diag *diag, struct root_list *roots)
{
	struct root_list before = {0}, after = {0};

	*roots = (struct root_list){0};
	if (!find_on_side(&comparison->after, selectors, pool, diag, &after))
		return false;
	if (comparison->has_same_graph && comparison->before.tree.fs) {
		comparison->before.present = comparison->after.present;
		before = after;
	} else if (!find_on_side(&comparison->before, selectors, pool, diag, &before)) {
		return false;
	}
	comparison->after.plan = build_plan_of_roots(diag->arena, comparison->after.builder, after);
	comparison->before.plan =
		build_plan_of_roots(diag->arena, comparison->before.builder, before);
	*roots = join_roots(diag->arena, &after, &before);
	return true;
}

struct root_list comparison_find_deployments(const struct comparison *comparison,
					     struct arena *arena)
{
	struct root_list before = deployments_roots(arena, comparison->before.deployments);
	struct root_list after = deployments_roots(arena, comparison->after.deployments);

	return join_roots(arena, &after, &before);
}

static struct root_version build_version(const struct diff_side *side, const struct root_job *job,
					 struct str name)
{
	const struct root *root = map_get(&side->present, name);
	struct root_version version = {ROOT_SKIPPED};
	struct root_job planned = *job;

	planned.plan = side->plan;
	if (root)
		version.status = root_build(&planned, root, side->builder, &side->tree,
					    &version.log, &version.resources);
	return version;
}

struct root_version comparison_build_after(const struct comparison *comparison,
					   const struct root_job *job, struct str name)
{
	return build_version(&comparison->after, job, name);
}

/* A plugin reads the disk, so a root that needs one is built in a copy of the revision. */
struct root_version comparison_build_before(const struct comparison *comparison,
					    const struct root_job *job, struct str name)
{
	const struct root_tree *tree = &comparison->before.tree;
	struct str top = git_revision_top(comparison->revision);
	struct root_version version = build_version(&comparison->before, job, name);

	if (version.status != ROOT_FAILED || !version.log.unpinned || !comparison->copy_builder ||
	    !path_is_within(tree->real, top))
		return version;
	*job->diag = diag_tentative(job->diag);
	version.copy = git_revision_copy(comparison->revision, job->diag);
	if (version.copy.len) {
		struct str folder =
			path_join(job->arena, version.copy, str_skip(tree->real, top.len));
		struct root_tree copy = {fs_disk(tree->fs), folder, folder};
		struct root root = root_in_tree(job->arena, &copy, name);

		root.repository_copy = version.copy;
		version.status = root_build(job, &root, comparison->copy_builder, &copy, NULL,
					    &version.resources);
	}
	return version;
}
