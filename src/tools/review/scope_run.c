/* Reviews one scope: what differs in each of its roots, and what both sides of it report. */
#include "kube/secret/messages.h"
#include "tools/check/shared_crds.h"
#include "tools/check/subjects.h"
#include "tools/review/root_changes.h"
#include "tools/risks/deployers.h"

/* What one side gives its checker. */
struct checked_side {
	struct resource_set own, others;
	size_t affected; /* so many at the start of `own` are from affected roots */
	struct diag diag;
};

struct scope_review {
	struct scope *scope;
	const struct review_request *request;
	const struct root_job *job;
	struct arena *arena;
	ARRAY_OF(struct compared_root) roots;
	struct checked_side before, after;
	struct change change;
	struct map earlier; /* as in `struct rendered_root` */
};

static void add_group(struct arena *arena, struct str_list *groups, struct str group)
{
	if (str_has_char(group, '.') && !str_list_has(groups, group))
		ARRAY_PUSH(arena, groups, str_copy(arena, group));
}

static struct str group_defined_by(const struct resource *crd)
{
	return node_value(object_spec(crd, STR("group")));
}

static void record_groups(struct scope_review *review, const struct resource_set *resources)
{
	struct arena *arena = review->job->lasting;

	ARRAY_EACH(resource, resources) {
		add_group(arena, &review->scope->used_groups, (*resource)->id.gvk.group);
		if (is_crd(*resource))
			add_group(arena, &review->scope->defined_groups,
				  group_defined_by(*resource));
	}
}

/* Returns whether any root that is reported is affected. */
static bool load_roots(struct scope_review *review)
{
	bool is_affected = false;

	ARRAY_EACH(match, &review->scope->matches) {
		struct compared_root root = {
			review->scope->is_cluster
				? versions_of_deployment(review->request, review->job, *match)
				: versions_of_leaf(review->request, review->job, *match)};

		is_affected |= root.versions.is_reported && root.versions.root.is_affected;
		record_groups(review, &root.versions.after.resources);
		ARRAY_PUSH(review->arena, &review->roots, root);
	}
	return is_affected;
}

static bool is_comparable(const struct root_versions *versions)
{
	return versions->before.status != ROOT_FAILED && versions->after.status != ROOT_FAILED;
}

/* `root` has the later version, unless there is none. */
static void add_change(struct scope_review *review, const struct compared_root *root,
		       struct resource *before, struct resource *after)
{
	const struct deployment *deployment = root->versions.deployment;
	const struct declaration *declaration = deployment ? deployment->declaration : NULL;
	struct resource_change change = {before, after,
					 declaration && declaration_forces(declaration),
					 declaration && declaration_never_prunes(declaration)};

	ARRAY_PUSH(review->arena, &review->change, change);
	if (fate_of(&change) == FATE_UPDATED)
		map_put_by_address(review->arena, &review->earlier, after, before);
	if (is_crd(after ? after : before))
		add_group(review->job->lasting, &review->scope->changed_groups,
			  group_defined_by(after ? after : before));
}

/* An object that goes from one deployment to another stays in the cluster. */
static void collect_changes(struct scope_review *review)
{
	struct printed_list removed = {0}, added = {0};
	struct map roots = {0}; /* by the address of such a resource */

	ARRAY_EACH(root, &review->roots) {
		ARRAY_EACH(each, &root->differing) {
			if (each->earlier && each->later) {
				add_change(review, root, each->earlier->resource,
					   each->later->resource);
				continue;
			}

			struct printed_list *lone = each->later ? &added : &removed;

			ARRAY_PUSH(review->arena, lone, (struct printed){each->named});
			map_put_by_address(review->arena, &roots, each->named, root);
		}
	}
	resources_pair(review->arena, &removed, &added);
	ARRAY_EACH(later, &added)
		add_change(review, map_get_by_address(&roots, later->resource),
			   later->counterpart ? later->counterpart->resource : NULL,
			   later->resource);
	ARRAY_EACH(earlier, &removed)
		if (!earlier->counterpart)
			add_change(review, map_get_by_address(&roots, earlier->resource),
				   earlier->resource, NULL);
}

static void append_resources(struct arena *arena, struct resource_set *set,
			     const struct resource_set *more, const struct schemas *usual)
{
	ARRAY_EACH(resource, more)
		ARRAY_PUSH(arena, set, *resource);
	if (more->schemas && (!set->schemas || more->schemas != usual))
		set->schemas = more->schemas;
}

/* A version that is not known is taken to hold what the other does, so that nothing seems lost. */
static void add_to_side(struct scope_review *review, struct checked_side *side,
			const struct root_versions *versions, const struct side_version *version)
{
	const struct side_version *other =
		version == &versions->after ? &versions->before : &versions->after;
	const struct schemas *usual =
		review->request->comparison->after.deployments->options.schemas;
	bool is_judged = versions->is_reported && versions->after.status != ROOT_FAILED &&
			 version->status == ROOT_DONE;

	append_resources(review->arena, is_judged ? &side->own : &side->others,
			 version->status == ROOT_FAILED && other->status == ROOT_DONE
				 ? &other->resources
				 : &version->resources,
			 usual);
	if (is_judged || (version == &versions->after && versions->is_reported &&
			  versions->root.state == STATE_BROKEN))
		diag_repeat(&side->diag, &version->diag, NULL);
}

static void add_roots_to_sides(struct scope_review *review, bool are_affected)
{
	ARRAY_EACH(root, &review->roots) {
		const struct root_versions *versions = &root->versions;

		if (versions->root.is_affected != are_affected)
			continue;
		add_to_side(review, &review->before, versions, &versions->before);
		add_to_side(review, &review->after, versions, &versions->after);
	}
}

static void fill_sides(struct scope_review *review)
{
	add_roots_to_sides(review, true);
	review->before.affected = review->before.own.count;
	review->after.affected = review->after.own.count;
	add_roots_to_sides(review, false);
}

static void check_side(struct scope_review *review, struct checked_side *side,
		       struct checker *checker, const struct map *earlier)
{
	struct rendered_root root = {review->scope->name,
				     &side->own,
				     .pool = review->job->pool,
				     .others = review->scope->is_cluster ? &side->others : NULL,
				     .earlier = earlier,
				     .is_retyped = true};

	/* A server's verdict on a resource changes only with the resource, or with a CRD. */
	if (review->scope->task == TASK_REVIEW && !review->scope->changed_groups.count)
		root.unchanged = side->own.count - side->affected;
	resource_set_reindex(&side->own);
	if (side->own.count)
		checker_check(checker, &side->diag, &root);
	subjects_name(&side->diag, NULL, review->scope->name);
}

static struct resource_set whole_side(struct arena *arena, const struct checked_side *side)
{
	struct resource_set all = {.may_repeat_id = true};

	append_resources(arena, &all, &side->others, NULL);
	append_resources(arena, &all, &side->own, NULL);
	return all;
}

static void judge_change(struct scope_review *review)
{
	struct resource_set before = whole_side(review->arena, &review->before);
	struct resource_set after = whole_side(review->arena, &review->after);
	struct diag found = diag_tentative(&review->after.diag);

	review->change.before = &before;
	review->change.after = &after;
	risks_report_findings(&found, &review->change);
	subjects_name(&found, NULL, review->scope->name);
	secret_redact_findings(&found, &after);
	diag_take(&review->after.diag, &found);
	review->scope->risks = risks_list(review->job->lasting, &review->change);
	review->scope->images = images_compare(review->job->lasting, &review->change);
}

/* `deployment` is NULL for a leaf root. */
static void record_repair(struct scope_review *review, const struct deployment *deployment)
{
	review->scope->has_repaired = true;
	if (deployment)
		ARRAY_EACH(file, &deployment->rendering->log.read)
			map_put(review->job->lasting, &review->scope->repaired_files, *file, file);
}

static void review_roots(struct scope_review *review, struct scope_store *store)
{
	struct scope *scope = review->scope;

	ARRAY_EACH(root, &review->roots) {
		struct root_versions *versions = &root->versions;

		versions_prepare(versions, review->job);
		if (versions->is_reported && versions->root.is_affected && is_comparable(versions))
			root_compare(review->arena, root);
		if (versions->is_reported && versions->before.status == ROOT_FAILED &&
		    versions->after.status == ROOT_DONE)
			record_repair(review, versions->deployment);
		scope->has_added |= versions->is_reported && versions->root.state == STATE_ADDED;
	}
	fill_sides(review);
	collect_changes(review);
	check_side(review, &review->before, review->request->earlier_checker, NULL);
	check_side(review, &review->after, review->request->later_checker, &review->earlier);
	if (review->change.count)
		judge_change(review);
	scope->is_checked = true;
	scope->earlier = diag_store_copy(&store->diagnostics, &review->before.diag);
	diag_take(review->job->diag, &review->after.diag);
	ARRAY_EACH(root, &review->roots)
		if (root->differing.count)
			root_describe_changes(root, scope, store, review->job,
					      review->request->comparison->show_secrets);
}

static void lend_crds(struct scope_review *review)
{
	struct resource_set crds = {0};
	struct rendered_root root = {review->scope->name, &crds};

	ARRAY_EACH(each, &review->roots)
		ARRAY_EACH(resource, &each->versions.after.resources)
			if (is_crd(*resource))
				ARRAY_PUSH(review->arena, &crds,
					   resource_clone(review->arena, *resource));
	checker_take_crds(review->request->earlier_checker, review->arena, &root);
	checker_take_crds(review->request->later_checker, review->arena, &root);
}

/* They show which entries of a shared file match elsewhere, and which of its findings are old. */
static void keep_build_messages(struct scope_review *review)
{
	ARRAY_EACH(root, &review->roots)
		if (root->versions.after.status == ROOT_DONE)
			diag_take(review->job->diag, &root->versions.after.diag);
}

void scope_run(struct scope *scope, const struct review_request *request, struct scope_store *store,
	       const struct root_job *job)
{
	struct checked_side empty = {.own.may_repeat_id = true, .diag.arena = job->arena};
	struct scope_review review = {scope,	  request,	   job,
				      job->arena, .before = empty, .after = empty};
	bool is_affected = load_roots(&review);

	if (scope->task == TASK_LEND_CRDS) {
		lend_crds(&review);
		return;
	}
	if (is_affected || scope->task == TASK_CHECK)
		review_roots(&review, store);
	else
		keep_build_messages(&review);
	ARRAY_CLEAR(&scope->roots);
	ARRAY_EACH(root, &review.roots) {
		const struct root_versions *versions = &root->versions;

		if (versions->is_reported && (versions->before.status != ROOT_SKIPPED ||
					      versions->after.status != ROOT_SKIPPED))
			ARRAY_PUSH(job->lasting, &scope->roots, versions->root);
	}
}
