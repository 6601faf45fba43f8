#include "tools/diff/root_diff.h"

#include "base/core/path.h"
#include "kube/secret/messages.h"
#include "tools/repo/root_build.h"

/* If the folder does not exist on this side, `tree.fs` is NULL and there are no roots. */
static bool find_on_side(struct diff_side *side, struct root_selectors selectors, struct pool *pool,
			 struct diag *diag, struct root_list *selected)
{
	struct root_list all;

	if (side->deployments)
		*selected = deployments_roots(diag->arena, side->deployments);
	if (side->deployments || !side->tree.fs)
		return true;
	if (!roots_find(&side->tree, &selectors, pool, diag, selected))
		return false;
	all = *selected;

	/* A root that has become a base, or stopped being one, is neither added nor removed. */
	if (selectors.leaves) {
		selectors.leaves = false;
		if (!roots_find(&side->tree, &selectors, pool, diag, &all))
			return false;
	}
	ARRAY_EACH(root, &all)
		map_put(diag->arena, &side->present, root->name, root);
	return true;
}

bool comparison_find_roots(struct comparison *comparison, const struct root_selectors *selectors,
			   struct pool *pool, struct diag *diag, struct root_list *roots)
{
	struct root_list selected[2] = {0};
	struct map seen = {0};

	*roots = (struct root_list){0};
	if (!find_on_side(&comparison->after, *selectors, pool, diag, &selected[0]) ||
	    !find_on_side(&comparison->before, *selectors, pool, diag, &selected[1]))
		return false;
	for (size_t side = 0; side < 2; side++)
		ARRAY_EACH(root, &selected[side])
			if (map_add_key(diag->arena, &seen, root->name))
				ARRAY_PUSH(diag->arena, roots, *root);
	roots_sort(roots);
	return true;
}

/* One root, built on one side. The status is ROOT_SKIPPED if that side has no such root. */
struct root_version {
	enum root_status status;
	struct resource_set resources;
	struct load_log log;
	struct printed_list printed;
	struct str copy; /* the temporary folder that it was built in, if any */
};

static struct root_version build_version(const struct diff_side *side, const struct root_job *job)
{
	const struct root *root = map_get(&side->present, job->root->name);
	const struct deployment *deployment =
		side->deployments ? deployments_find(side->deployments, job->root->name) : NULL;
	struct root_version version = {ROOT_SKIPPED};

	if (deployment)
		version.status = deployment_take(deployment, job->diag, &version.resources);
	else if (root)
		version.status = root_build(job, root, side->builder, &side->tree, &version.log,
					    &version.resources);
	return version;
}

/* A plugin reads the disk, so a root that needs one is built in a copy of the revision. */
static struct root_version build_earlier(const struct comparison *comparison,
					 const struct root_job *job)
{
	const struct root_tree *tree = &comparison->before.tree;
	struct str top = git_revision_top(comparison->revision);
	struct root_version version = build_version(&comparison->before, job);

	if (version.status != ROOT_FAILED || !version.log.unpinned || !comparison->copy_builder ||
	    !path_is_within(tree->real, top))
		return version;
	*job->diag = diag_tentative(job->diag);
	version.copy = git_revision_copy(comparison->revision, job->diag);
	if (version.copy.len) {
		struct str folder =
			path_join(job->arena, version.copy, str_skip(tree->real, top.len));
		struct root_tree copy = {fs_disk(tree->fs), folder, folder};
		struct root root = root_in_tree(job->arena, &copy, job->root->name);

		version.status = root_build(job, &root, comparison->copy_builder, &copy, NULL,
					    &version.resources);
	}
	return version;
}

static void print_version(struct root_version *version, const struct root_job *job)
{
	if (version->status == ROOT_DONE &&
	    !printed_list_fill(job->arena, job->diag, &version->resources, &version->printed)) {
		version->status = ROOT_FAILED;
		ARRAY_CLEAR(&version->printed);
	}
}

static struct str error_text(const struct comparison *comparison,
			     const struct root_version *version, const struct root_job *job)
{
	struct diag_options options = {.quiet = true, .hide_source = !comparison->show_secrets};
	struct buf text = {0};

	if (version->status != ROOT_FAILED)
		return STR("");
	secret_render(&text, job->diag, options);
	if (!version->copy.len)
		return buf_finish(&text, job->lasting);

	/* The copy's path differs from run to run, so show the work tree's path instead. */
	struct str_list parts = str_split(job->arena, buf_finish(&text, job->arena), version->copy);

	return str_join(job->lasting, &parts, git_revision_top(comparison->revision));
}

/* Whether the root can be left out of the diff without building it at the revision. */
static bool is_unaffected(const struct comparison *comparison, const struct root_version *after,
			  struct str name)
{
	if (comparison->after.deployments)
		return false;
	if (after->status == ROOT_DONE && comparison->filter &&
	    !changes_affect(comparison->filter, &after->log))
		return true;
	if (after->status == ROOT_DONE && map_get(&comparison->before.present, name))
		return !changes_affect(comparison->changes, &after->log);
	if (after->status != ROOT_SKIPPED)
		changes_note_use(comparison->changes, &after->log);
	return false;
}

static bool leaves_out_deployment(const struct comparison *comparison, struct str name)
{
	const struct deployment *before = deployments_find(comparison->before.deployments, name);
	const struct deployment *after = deployments_find(comparison->after.deployments, name);

	if (after && comparison->filter && !after->is_selected)
		return true;
	return before && ((after && after->rendering == before->rendering) ||
			  deployments_lose_sight_of(comparison->after.deployments, before));
}

static enum root_change classify(enum root_status before, enum root_status after)
{
	if (after != ROOT_DONE)
		return after == ROOT_FAILED ? ROOT_BROKEN : ROOT_REMOVED;
	if (before != ROOT_DONE)
		return before == ROOT_FAILED ? ROOT_REPAIRED : ROOT_ADDED;
	return ROOT_CHANGED;
}

enum root_status comparison_diff_root(void *context, struct root_job *job)
{
	const struct comparison *comparison = context;
	struct diag earlier_diag = diag_tentative(job->diag);
	struct root_job earlier_job = *job;

	if (comparison->after.deployments && leaves_out_deployment(comparison, job->root->name))
		return ROOT_SKIPPED;

	struct root_version after = build_version(&comparison->after, job);

	if (is_unaffected(comparison, &after, job->root->name))
		return ROOT_SKIPPED;
	earlier_job.diag = &earlier_diag;

	struct root_version before = build_earlier(comparison, &earlier_job);

	if (before.status != ROOT_SKIPPED)
		changes_note_use(comparison->changes, &before.log);
	if (after.status == ROOT_SKIPPED) {
		if (before.status == ROOT_SKIPPED)
			return ROOT_SKIPPED;
		/* The root may have become a Component, whose errors a diff does not report. */
		*job->diag = diag_tentative(job->diag);
	}
	print_version(&before, &earlier_job);
	print_version(&after, job);

	struct root_diff diff = {
		.change = classify(before.status, after.status),
		.error = error_text(comparison, &after, job),
		.earlier_error = error_text(comparison, &before, &earlier_job),
	};

	if (diff.change != ROOT_BROKEN)
		diff.resources = resources_compare(job->lasting, job->arena, &before.printed,
						   &after.printed, comparison->show_secrets);
	if (diff.change == ROOT_CHANGED && !diff.resources.count && !diff.resources.reordered)
		return ROOT_SKIPPED;
	job->result = arena_copy(job->lasting, &diff, sizeof(diff));
	return diff.change == ROOT_BROKEN ? ROOT_FAILED : ROOT_DONE;
}
