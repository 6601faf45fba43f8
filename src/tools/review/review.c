#include "tools/review/review.h"

#include <stdlib.h>

#include "tools/check/subjects.h"
#include "tools/gitops/cluster_rules.h"
#include "tools/review/groups.h"
#include "tools/review/matching.h"
#include "tools/review/unread_files.h"

struct reviewer {
	const struct review_request *request;
	struct arena *arena;
	struct scopes scopes;
	struct scope_store store;
	struct diag earlier, later; /* what each side reports */
};

struct scope_jobs {
	struct reviewer *reviewer;
	struct root_list roots;
	ARRAY_OF(struct scope *) scopes; /* for each root */
};

static enum root_status run_job(void *context, struct root_job *job)
{
	const struct scope_jobs *jobs = context;

	scope_run(jobs->scopes.items[job->root - jobs->roots.items], jobs->reviewer->request,
		  &jobs->reviewer->store, job);
	return ROOT_DONE;
}

static void add_job(struct scope_jobs *jobs, struct scope *scope, enum scope_task task)
{
	scope->task = task;
	ARRAY_PUSH(jobs->reviewer->arena, &jobs->roots, (struct root){.name = scope->name});
	ARRAY_PUSH(jobs->reviewer->arena, &jobs->scopes, scope);
}

static void run_jobs(struct scope_jobs *jobs)
{
	struct reviewer *reviewer = jobs->reviewer;

	root_jobs_run(
		&(struct root_jobs){jobs->roots, run_job, jobs, reviewer->request->roots_pool},
		&reviewer->later);
}

static void add_all(struct arena *arena, struct map *set, const struct str_list *groups)
{
	ARRAY_EACH(group, groups)
		map_put(arena, set, *group, group);
}

static bool has_any(const struct map *set, const struct str_list *groups)
{
	ARRAY_EACH(group, groups)
		if (map_get(set, *group))
			return true;
	return false;
}

/* A changed CRD may refuse the resources of a scope that has not changed. */
static void check_users_of_crds(struct reviewer *reviewer)
{
	struct scope_jobs jobs = {reviewer};
	struct map changed = {0};

	ARRAY_EACH(scope, &reviewer->scopes)
		add_all(reviewer->arena, &changed, &scope->changed_groups);
	ARRAY_EACH(scope, &reviewer->scopes)
		if (!scope->is_checked && has_any(&changed, &scope->used_groups))
			add_job(&jobs, scope, TASK_CHECK);
	run_jobs(&jobs);
}

static void borrow_crds(struct reviewer *reviewer)
{
	struct scope_jobs jobs = {reviewer};
	struct map wanted = {0};

	if (!checker_lacks_schemas(reviewer->request->later_checker))
		return;
	ARRAY_EACH(scope, &reviewer->scopes)
		if (scope->is_checked)
			add_all(reviewer->arena, &wanted, &scope->used_groups);
	ARRAY_EACH(scope, &reviewer->scopes)
		if (!scope->is_checked && has_any(&wanted, &scope->defined_groups))
			add_job(&jobs, scope, TASK_LEND_CRDS);
	run_jobs(&jobs);
}

static bool has_checked_cluster(const struct reviewer *reviewer, struct str entry)
{
	ARRAY_EACH(scope, &reviewer->scopes) {
		struct str rest = scope->name;

		if (scope->is_cluster && scope->is_checked &&
		    (str_is(entry, ".") || (str_strip_prefix(&rest, entry) &&
					    (!rest.len || str_starts_with(rest, STR("/@"))))))
			return true;
	}
	return false;
}

static void apply_cluster_rules(struct reviewer *reviewer, const struct deployments *deployments,
				struct diag *diag)
{
	ARRAY_EACH(tree, &deployments->trees) {
		struct str name = scopes_cluster_now(&reviewer->scopes, tree->entry->name);
		struct diag found = diag_tentative(diag);

		if (!has_checked_cluster(reviewer, name))
			continue;
		report_dependencies(&found, deployments, tree);
		report_shared_objects(&found, tree);
		subjects_name(&found, NULL, name);
		diag_take(diag, &found);
	}
}

static void check_both_sides(struct reviewer *reviewer, struct review *review)
{
	const struct review_request *request = reviewer->request;
	struct scope_jobs jobs = {reviewer};

	ARRAY_EACH(scope, &reviewer->scopes)
		add_job(&jobs, scope, TASK_REVIEW);
	run_jobs(&jobs);
	check_users_of_crds(reviewer);
	borrow_crds(reviewer);
	arena_adopt(reviewer->arena, &reviewer->store.diagnostics.arena);
	ARRAY_EACH(scope, &reviewer->scopes)
		diag_take(&reviewer->earlier, &scope->earlier);
	apply_cluster_rules(reviewer, request->comparison->before.deployments, &reviewer->earlier);
	apply_cluster_rules(reviewer, request->comparison->after.deployments, &reviewer->later);
	checker_finish(request->earlier_checker, &reviewer->earlier, request->pool);
	review->coverage = checker_finish(request->later_checker, &reviewer->later, request->pool);
}

/* A cluster may have hundreds of resources without a schema. Those that have changed matter. */
static void keep_changed_unchecked(struct reviewer *reviewer, struct coverage *coverage)
{
	struct str_list changed = {0};
	struct map unchecked = {0};

	add_all(reviewer->arena, &unchecked, &coverage->unchecked);
	ARRAY_EACH(scope, &reviewer->scopes) {
		ARRAY_EACH(change, &scope->changes) {
			struct str type = coverage_type_name(reviewer->arena, change->diff.kind,
							     change->diff.api_version);

			if (change->diff.change != RESOURCE_REMOVED && map_get(&unchecked, type))
				ARRAY_PUSH(reviewer->arena, &changed, type);
		}
	}
	str_list_sort(&changed);
	coverage->unchecked = changed;
}

static int compare_roots(const void *left, const void *right)
{
	const struct reviewed_root *a = left, *b = right;
	int by_name = str_compare(a->name, b->name);

	return by_name ? by_name : (int)a->state - (int)b->state;
}

static void list_roots(struct reviewer *reviewer, struct reviewed_roots *roots)
{
	ARRAY_EACH(scope, &reviewer->scopes)
		ARRAY_EACH(root, &scope->roots)
			ARRAY_PUSH(reviewer->arena, roots, *root);
	if (roots->count > 1)
		qsort(roots->items, roots->count, sizeof(*roots->items), compare_roots);
}

static bool is_broken_now(const struct review *review, struct str name)
{
	struct reviewed_root wanted = {name, .state = STATE_BROKEN};

	return review->roots.count && bsearch(&wanted, review->roots.items, review->roots.count,
					      sizeof(wanted), compare_roots);
}

static void list_newly_skipped(struct reviewer *reviewer, struct review *review)
{
	const struct deployments *earlier = reviewer->request->comparison->before.deployments;

	ARRAY_EACH(each, &review->gaps.skipped) {
		const struct deployment *before = deployments_find(earlier, each->deployment);

		if (before && !before->rendering->skipped.count &&
		    !is_broken_now(review, each->deployment))
			ARRAY_PUSH(reviewer->arena, &review->newly_skipped, *each);
	}
}

static enum verdict verdict_of(const struct review *review, bool fails_on_notes)
{
	for (const struct diagnostic *each = review->added.first; each; each = each->next)
		if (each->severity != SEVERITY_NOTE || fails_on_notes)
			return VERDICT_FAIL;
	ARRAY_EACH(root, &review->roots)
		if (root->state == STATE_UNRENDERED && root->is_affected)
			return VERDICT_UNKNOWN;
	return VERDICT_PASS;
}

bool review_run(struct review *review, const struct review_request *request, struct diag *diag)
{
	struct arena *arena = diag->arena;
	struct reviewer reviewer = {request, arena, .store.diagnostics = DIAG_STORE_INIT,
				    .earlier.arena = arena, .later.arena = arena};

	if (!scopes_find(&reviewer.scopes, request, diag))
		return false;
	check_both_sides(&reviewer, review);
	keep_changed_unchecked(&reviewer, &review->coverage);
	list_roots(&reviewer, &review->roots);
	findings_match(review, request, &reviewer.scopes, &reviewer.earlier, &reviewer.later);
	groups_fill(arena, review, &reviewer.scopes);
	deployment_gaps_add(arena, &review->gaps, request->comparison->after.deployments);
	list_newly_skipped(&reviewer, review);
	review->unread_files = unread_files_find(arena, request, request->changed_files);
	review->verdict = verdict_of(review, request->fails_on_notes);
	return git_revision_check(request->comparison->revision, diag);
}

bool review_has_changes(const struct review *review)
{
	ARRAY_EACH(root, &review->roots)
		if (root_has_changed(root))
			return true;
	return false;
}
