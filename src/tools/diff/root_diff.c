#include "tools/diff/root_diff.h"

#include "kube/secret/messages.h"

static struct root_version take_deployment(const struct diff_side *side, const struct root_job *job)
{
	const struct deployment *deployment = deployments_find(side->deployments, job->root->name);
	struct root_version version = {ROOT_SKIPPED};

	if (deployment)
		version.status = deployment_take(deployment, job->diag, &version.resources);
	return version;
}

static struct printed_list print_version(struct root_version *version, const struct root_job *job)
{
	struct printed_list printed = {0};

	if (version->status != ROOT_DONE ||
	    printed_list_fill(job->arena, job->diag, &version->resources, &printed))
		return printed;
	version->status = ROOT_FAILED;
	return (struct printed_list){0};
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

/* Returns false if the root can be left out. */
static bool build_both(const struct comparison *comparison, const struct root_job *earlier_job,
		       const struct root_job *job, struct root_version *before,
		       struct root_version *after)
{
	struct str name = job->root->name;

	if (comparison->after.deployments) {
		if (leaves_out_deployment(comparison, name))
			return false;
		*before = take_deployment(&comparison->before, earlier_job);
		*after = take_deployment(&comparison->after, job);
		return true;
	}
	*after = comparison_build_after(comparison, job, name);
	if (is_unaffected(comparison, after, name))
		return false;
	*before = comparison_build_before(comparison, earlier_job, name);
	if (before->status != ROOT_SKIPPED)
		changes_note_use(comparison->changes, &before->log);
	return before->status != ROOT_SKIPPED || after->status != ROOT_SKIPPED;
}

enum root_status comparison_diff_root(void *context, struct root_job *job)
{
	const struct comparison *comparison = context;
	struct diag earlier_diag = diag_tentative(job->diag);
	struct root_job earlier_job = *job;
	struct root_version before, after;

	earlier_job.diag = &earlier_diag;
	if (!build_both(comparison, &earlier_job, job, &before, &after))
		return ROOT_SKIPPED;

	/* The root may have become a Component, whose errors a diff does not report. */
	if (after.status == ROOT_SKIPPED)
		*job->diag = diag_tentative(job->diag);

	struct printed_list earlier = print_version(&before, &earlier_job);
	struct printed_list later = print_version(&after, job);
	struct root_diff diff = {
		.change = classify(before.status, after.status),
		.error = error_text(comparison, &after, job),
		.earlier_error = error_text(comparison, &before, &earlier_job),
	};

	if (diff.change != ROOT_BROKEN)
		diff.resources = resources_compare(job->lasting, job->arena, &earlier, &later,
						   comparison->show_secrets);
	if (diff.change == ROOT_CHANGED && !diff.resources.count && !diff.resources.reordered)
		return ROOT_SKIPPED;
	job->result = arena_copy(job->lasting, &diff, sizeof(diff));
	return diff.change == ROOT_BROKEN ? ROOT_FAILED : ROOT_DONE;
}
