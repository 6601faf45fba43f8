#include "tools/check/check_deployments.h"

#include "tools/gitops/cluster_rules.h"

struct cluster_check {
	const struct deployment_tree *tree;
	struct deployment_list deployments;
	bool reports_for_tree; /* one cluster of each tree does */
};

struct cluster_checks {
	struct checker *checker;
	const struct deployments *deployments;
	struct map by_name;
};

/* If some deployment brings schemas of its own, those are used for the whole cluster. */
static void add_deployment(const struct cluster_checks *checks, const struct deployment *deployment,
			   struct diag *diag, struct resource_set *all)
{
	struct resource_set own;

	if (deployment_take(deployment, diag, &own) != ROOT_DONE)
		return;
	ARRAY_EACH(resource, &own)
		ARRAY_PUSH(diag->arena, all, *resource);
	if (!all->schemas || own.schemas != checks->deployments->options.schemas)
		all->schemas = own.schemas;
}

static enum root_status check_cluster(void *context, struct root_job *job)
{
	const struct cluster_checks *checks = context;
	const struct cluster_check *cluster = map_get(&checks->by_name, job->root->name);
	struct resource_set selected = {.may_repeat_id = true}, others = selected;
	struct diag ignored = diag_tentative(job->diag);
	struct rendered_root root = {job->root->name, &selected, .pool = job->pool,
				     .others = &others};

	ARRAY_EACH(each, &cluster->deployments) {
		if ((*each)->is_selected)
			add_deployment(checks, *each, job->diag, &selected);
		else
			add_deployment(checks, *each, &ignored, &others);
	}
	resource_set_reindex(&selected);
	if (cluster->reports_for_tree) {
		report_dependencies(job->diag, checks->deployments, cluster->tree);
		report_shared_objects(job->diag, cluster->tree);
	}
	if (selected.count)
		return checker_check(checks->checker, job->diag, &root) ? ROOT_DONE : ROOT_FAILED;
	root.resources = &others;
	checker_take_crds(checks->checker, job->arena, &root);
	return ROOT_DONE;
}

static struct root_list group_by_cluster(struct arena *arena, struct cluster_checks *checks)
{
	struct root_list names = {0};

	ARRAY_EACH(tree, &checks->deployments->trees) {
		ARRAY_EACH(each, &tree->deployments) {
			struct cluster_check **cluster = (struct cluster_check **)map_slot(
				arena, &checks->by_name, (*each)->cluster);

			if (!*cluster) {
				*cluster = ARENA_NEW(arena, struct cluster_check);
				**cluster = (struct cluster_check){
					tree, .reports_for_tree = each == tree->deployments.items};
				ARRAY_PUSH(
					arena, &names,
					(struct root){.name = str_copy(arena, (*each)->cluster)});
			}
			ARRAY_PUSH(arena, &(*cluster)->deployments, *each);
		}
	}
	roots_sort(&names);
	return names;
}

struct root_outcomes check_deployments(struct checker *checker,
				       const struct deployments *deployments, struct pool *pool,
				       struct diag *diag)
{
	struct cluster_checks checks = {checker, deployments};
	struct root_jobs jobs = {group_by_cluster(diag->arena, &checks), check_cluster, &checks,
				 pool};
	struct root_list selected = deployments_roots(diag->arena, deployments);
	struct root_outcomes outcomes = {0};

	root_jobs_run(&jobs, diag);
	ARRAY_EACH(root, &selected) {
		enum root_status status =
			deployments_find(deployments, root->name)->rendering->status;

		ARRAY_PUSH(diag->arena, &outcomes, (struct root_outcome){root->name, status});
		outcomes.failed += status == ROOT_FAILED;
	}
	return outcomes;
}
