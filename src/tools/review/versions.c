#include "tools/review/versions.h"

#include "base/core/escape.h"
#include "base/diag/line_index.h"
#include "kube/secret/messages.h"
#include "tools/check/printed_types.h"
#include "tools/repo/root_build.h"

static enum root_state state_of(const struct root_versions *versions)
{
	const struct side_version *before = &versions->before, *after = &versions->after;
	bool was_broken = before->status == ROOT_FAILED && !before->needs;

	if (after->status == ROOT_SKIPPED)
		return before->status == ROOT_SKIPPED ? STATE_SAME : STATE_REMOVED;
	if (after->status == ROOT_FAILED && after->needs)
		return STATE_UNRENDERED;
	if (after->status == ROOT_FAILED)
		return was_broken ? STATE_STILL_BROKEN : STATE_BROKEN;
	if (before->status == ROOT_FAILED)
		return was_broken ? STATE_REPAIRED : STATE_UNRENDERED;
	return before->status == ROOT_SKIPPED ? STATE_ADDED : STATE_SAME;
}

/* "FILE:LINE: message" for the first error, without secrets. */
static struct str first_error(struct arena *arena, const struct diag *diag)
{
	struct diag only = diag_tentative(diag);
	const struct diagnostic *first = diag_first_error(diag);
	struct line_index line_index = {0};
	struct buf text = {0};

	if (!first)
		return STR("");

	diag_add_copy(&only, first);
	first = secret_redact(diag->arena, &only).first;

	struct location location = line_index_find(&line_index, first->pos);

	if (location.file)
		buf_printf(&text, "%.*s:%u: ", STR_ARG(location.file->path), location.line);
	buf_add(&text, first->message);
	line_index_release(&line_index);
	return buf_finish(&text, arena);
}

static void settle_state(struct root_versions *versions, const struct root_job *job)
{
	struct reviewed_root *root = &versions->root;
	const struct side_version *failed =
		versions->after.status == ROOT_FAILED ? &versions->after : &versions->before;

	root->state = state_of(versions);
	root->error =
		root->state == STATE_REPAIRED ? STR("") : first_error(job->lasting, &failed->diag);
	root->needs = root->state == STATE_UNRENDERED ? failed->needs : versions->after.needs;
	root->resources =
		(root->state == STATE_REMOVED ? versions->before : versions->after).resources.count;
}

/* What was left out on purpose is not why a build has failed. */
static unsigned needs_of(const struct review_request *request, enum root_status status,
			 const struct load_log *log)
{
	return status == ROOT_FAILED ? log->needs & ~request->leaves_out : log->needs;
}

/* A new schema or setting may change any root, but is no reason to fail on one that lacks a flag.
 */
static bool affects_build(const struct review_request *request, const struct load_log *log)
{
	struct changes *changes = request->comparison->changes;

	return changes_affect_files(changes, log) ||
	       (changes_affect_common_files(changes) && !(log->needs & ~request->leaves_out));
}

static bool affects_leaf(const struct review_request *request, const struct root_job *job,
			 struct str name, const struct load_log *log)
{
	const struct comparison *comparison = request->comparison;
	bool is_affected = affects_build(request, log);

	if (!log->needs && !log->unpinned)
		return is_affected;

	/* That build stopped early, or does not know what its programs have read. */
	struct root_job quiet = *job;
	struct resource_set resources;
	struct load_log named = {0};

	quiet.diag = &(struct diag){.arena = job->arena};
	root_build(&quiet, map_get(&comparison->after.present, name), request->outline_builder,
		   &comparison->after.tree, &named, &resources);
	return changes_affect_files(comparison->changes, &named) || is_affected;
}

typedef struct root_version side_builder(const struct comparison *comparison,
					 const struct root_job *job, struct str name);

static struct side_version build_leaf(const struct review_request *request, struct root_job job,
				      side_builder *build, struct str name, struct load_log *log)
{
	struct side_version version = {.diag.arena = job.arena};

	job.diag = &version.diag;

	struct root_version built = build(request->comparison, &job, name);

	/* A root may have been a Component on one side, whose errors do not count. */
	if (built.status == ROOT_SKIPPED)
		return (struct side_version){ROOT_SKIPPED, .diag.arena = job.arena};
	*log = built.log;
	return (struct side_version){
		built.status, built.status == ROOT_DONE ? built.resources : version.resources,
		version.diag, needs_of(request, built.status, log)};
}

struct root_versions versions_of_leaf(const struct review_request *request,
				      const struct root_job *job, struct root_match match)
{
	struct root_versions versions = {.root.name = job->root->name, .is_reported = true};
	struct load_log earlier_log = {0}, log = {0};
	bool is_in_place = str_eq(match.before, match.after);

	if (match.before.len && match.after.len && !is_in_place)
		versions.root.earlier_name = leaf_root_name(job->lasting, request, match.before);
	versions.after = build_leaf(request, *job, comparison_build_after, match.after, &log);
	versions.root.is_affected = versions.after.status == ROOT_SKIPPED ||
				    affects_leaf(request, job, match.after, &log) || !is_in_place;
	versions.before = versions.after;
	if (versions.root.is_affected) {
		versions.before = build_leaf(request, *job, comparison_build_before, match.before,
					     &earlier_log);
		changes_note_use(request->comparison->changes, &earlier_log);
		changes_note_use(request->comparison->changes, &log);
	}
	settle_state(&versions, job);
	return versions;
}

/*
 * `other` is the deployment on the other side. Where this side cannot tell what it holds, that is
 * taken as a failure with no error.
 */
static struct side_version take_rendering(const struct review_request *request, struct arena *arena,
					  const struct deployments *side, struct str name,
					  const struct deployment *other)
{
	const struct deployment *deployment = deployments_find(side, name);
	struct side_version version = {ROOT_SKIPPED, .diag.arena = arena};

	if (!deployment) {
		if (other && deployments_lose_sight_of(side, other))
			version.status = ROOT_FAILED;
		return version;
	}

	const struct rendering *rendering = deployment->rendering;

	diag_repeat(&version.diag, &rendering->diag, NULL);
	version.status = rendering->status == ROOT_DONE ? ROOT_DONE : ROOT_FAILED;
	version.resources = *rendering_objects(rendering);
	version.needs = needs_of(request, rendering->status, &rendering->log);
	return version;
}

/* What has come from another source so far is new to this repository, and was not broken. */
static bool came_from_elsewhere(const struct deployments *earlier, const struct deployment *before,
				const struct deployment *after)
{
	if (!after || after->rendering->status == ROOT_SKIPPED)
		return false;

	const struct deployment *nearest =
		before ? before : deployments_find_nearest(earlier, after);

	return nearest && nearest->rendering->status == ROOT_SKIPPED;
}

/*
 * If no git remote has its URL, a source is known to be this repository only by its paths. So it
 * seems to be another once the change removes the last of them, which breaks the deployment.
 */
static void report_lost_paths(struct diag *diag, const struct repository *repository,
			      const struct plan *before, const struct plan *after)
{
	for (size_t i = 0; i < before->sources.count && i < after->sources.count; i++) {
		const struct source_path *was = &before->sources.items[i];
		const struct source_path *is = &after->sources.items[i];

		if (was->top.len && !is->top.len && is->origin.len &&
		    str_eq(was->origin, is->origin) &&
		    !repository_has_path(diag->arena, repository, was->top, is->path.text))
			report_missing_path(diag, is, "does not exist");
	}
}

static bool affects_deployment(const struct review_request *request, struct arena *arena,
			       const struct deployment *before, const struct deployment *after)
{
	if (!before || !after || !str_eq(before->name, after->name))
		return true;
	return before->rendering != after->rendering &&
	       (!plans_are_alike(arena, &before->rendering->plan, &after->rendering->plan) ||
		affects_build(request, &after->rendering->log));
}

struct root_versions versions_of_deployment(const struct review_request *request,
					    const struct root_job *job, struct root_match match)
{
	const struct deployments *earlier = request->comparison->before.deployments;
	const struct deployments *later = request->comparison->after.deployments;
	const struct deployment *before = deployments_find(earlier, match.before);
	const struct deployment *after = deployments_find(later, match.after);
	struct root_versions versions = {
		.root.name = str_or(match.after, match.before),
		.root.is_affected = affects_deployment(request, job->arena, before, after),
		.after = take_rendering(request, job->arena, later, match.after, before),
		.deployment = after ? after : before,
	};

	if (before && after && !str_eq(match.before, match.after))
		versions.root.earlier_name = match.before;
	if (!versions.root.is_affected)
		versions.before = versions.after;
	else if (came_from_elsewhere(earlier, before, after))
		versions.before = (struct side_version){ROOT_SKIPPED, .diag.arena = job->arena};
	else
		versions.before = take_rendering(request, job->arena, earlier, match.before, after);
	if (before && after && before->rendering->status == ROOT_DONE &&
	    after->rendering->status == ROOT_SKIPPED)
		report_lost_paths(&versions.after.diag, &later->repository,
				  &before->rendering->plan, &after->rendering->plan);

	/* The gaps name a deployment that is skipped, and its broken parent one that is hidden. */
	versions.is_reported =
		((before && before->is_selected) || (after && after->is_selected)) &&
		(versions.after.status != ROOT_FAILED || diag_first_error(&versions.after.diag));
	settle_state(&versions, job);
	return versions;
}

static void prepare(struct side_version *version, struct arena *arena, bool is_shared)
{
	struct resource_set given = version->resources;

	if (is_shared) {
		version->resources = (struct resource_set){.schemas = given.schemas};
		ARRAY_EACH(resource, &given)
			ARRAY_PUSH(arena, &version->resources, resource_clone(arena, *resource));
	}
	ARRAY_EACH(resource, &version->resources) {
		if (retype_as_printed(&version->diag, (*resource)->root))
			continue;
		version->status = ROOT_FAILED;
		version->resources.count = 0;
		return;
	}
}

void versions_prepare(struct root_versions *versions, const struct root_job *job)
{
	prepare(&versions->after, job->arena, versions->deployment != NULL);
	if (versions->root.is_affected)
		prepare(&versions->before, job->arena, versions->deployment != NULL);
	else
		versions->before = versions->after;
	settle_state(versions, job);
}
