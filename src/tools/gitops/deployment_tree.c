#include "base/core/ascii.h"
#include "base/core/escape.h"
#include "base/core/limits.h"
#include "base/core/path.h"
#include "tools/gitops/deployment.h"

/* Each pass can use the sources and variables that the one before has rendered. */
enum { MOST_PASSES = 9 };

struct follower {
	struct arena *arena;
	struct diag *diag;
	struct planner planner;
	struct renderer *renderer;
	const struct entry_point *entry;
	const struct rendering *start;
	const struct declaration *manager; /* it applies the entry point; may be NULL */

	/* These are for one pass. */
	struct deployment_list found;
	struct map namesakes; /* from a name to the number of deployments that have it */
	struct map declared; /* a set of clusters, each with the address of a rendering */
};

static bool is_plain_in_name(char c)
{
	return ascii_is_alphanumeric(c) || c == '-' || c == '_' || c == '.';
}

/* Appends one component, which can neither climb nor pass for a cluster. */
static struct str append_name(struct arena *arena, struct str folder, const char *mark,
			      struct str name)
{
	struct buf text = {0};

	if (!str_is(folder, "."))
		buf_printf(&text, "%.*s/", STR_ARG(folder));
	buf_add(&text, str_from(mark));
	if (str_strip_prefix(&name, STR(".")))
		buf_add(&text, STR("%2E"));
	buf_add_percent_encoded(&text, name, is_plain_in_name);
	return buf_finish(&text, arena);
}

/* Whether --exclude covers the name or a folder of a deployment. */
static bool is_excluded(struct arena *scratch, const struct planner *planner, struct str name,
			const struct plan *plan)
{
	const struct root_selectors *selectors = planner->options->selectors;
	struct str relative;

	if (!root_selectors_exclude_any(selectors))
		return false;
	ARRAY_EACH(source, &plan->sources)
		if (source->folder.len &&
		    path_relative(scratch, planner->repository->asked.real, source->folder,
				  &relative) &&
		    root_is_excluded(selectors, str_copy(scratch, relative)))
			return true;
	return root_name_is_excluded(selectors, name);
}

static struct plan plan_for(struct follower *follower, struct str cluster,
			    const struct declaration *declaration)
{
	struct plan plan = {.declaration = declaration};

	if (declaration->flux) {
		flux_plan_source(&follower->planner, cluster, &plan);
		flux_plan_variables(&follower->planner, cluster, &plan);
	} else if (declaration->argocd) {
		argocd_plan(&follower->planner, cluster, &plan);
	}
	return plan;
}

/* An object that names the very cluster that it was sent to stays there, or a cycle would not end.
 */
static struct str cluster_of(struct arena *arena, struct str home, struct str destination)
{
	if (!destination.len ||
	    str_eq(path_base(home), append_name(arena, STR("."), "@", destination)))
		return home;
	return append_name(arena, home, "@", destination);
}

static struct deployment describe(struct follower *follower, struct str home, struct plan plan)
{
	struct arena *arena = follower->arena;
	const struct resource_id *id = &plan.declaration->object->id;
	struct str namespace = append_name(arena, home, "", namespace_or_default(id->namespace));
	struct str destination = declaration_destination(arena, plan.declaration);
	struct deployment deployment = {
		.name = append_name(arena, namespace, "", id->name),
		.home = home,
		.cluster = cluster_of(arena, home, destination),
		.entry = follower->entry,
		.declaration = plan.declaration,
	};

	plan.is_excluded = is_excluded(arena, &follower->planner, deployment.name, &plan);
	deployment.rendering = renderer_request(follower->renderer, &plan);
	return deployment;
}

/* Two parents may declare one object, or two objects of one name. `check` reports either. */
static void add_deployment(struct follower *follower, struct deployment deployment)
{
	struct arena *arena = follower->arena;
	struct str key = str_format(arena, "%p %s", (const void *)deployment.rendering,
				    deployment.cluster.ptr);

	if (!map_add_key(arena, &follower->declared, key))
		return;

	void **count = map_slot(arena, &follower->namesakes, deployment.name);

	if (!*count)
		*count = ARENA_NEW(arena, size_t);
	if (++*(size_t *)*count > 1)
		deployment.name =
			str_format(arena, "%s~%zu", deployment.name.ptr, *(size_t *)*count);
	ARRAY_PUSH(arena, &follower->found, arena_copy(arena, &deployment, sizeof(deployment)));
}

static bool is_own_ancestor(const struct deployment *parent, const struct declaration *declaration)
{
	for (const struct deployment *each = parent; each; each = each->parent)
		if (each->declaration && str_eq(each->home, parent->cluster) &&
		    declaration_is_namesake(each->declaration, declaration))
			return true;
	return false;
}

static bool add_children(struct follower *follower, const struct deployment *parent, size_t depth)
{
	ARRAY_EACH(declaration, &parent->rendering->declarations) {
		if (is_own_ancestor(parent, declaration))
			continue;
		if (depth >= LIMIT_DEPLOYMENT_DEPTH || follower->found.count >= LIMIT_DEPLOYMENTS)
			return error_at(follower->diag, resource_pos(declaration->object),
					"`%s` passes the limit of %d deployments, or of %d levels "
					"of them",
					follower->entry->name.ptr, LIMIT_DEPLOYMENTS,
					LIMIT_DEPLOYMENT_DEPTH);

		struct deployment child =
			describe(follower, parent->cluster,
				 plan_for(follower, parent->cluster, declaration));

		child.parent = parent;
		add_deployment(follower, child);
	}
	return true;
}

static const struct declaration *find_namesake(const struct rendering *rendering,
					       const struct declaration *wanted)
{
	ARRAY_EACH(each, &rendering->declarations)
		if (declaration_is_namesake(each, wanted))
			return each;
	return NULL;
}

/* A manager may give its own path by variables, which only its own rendering substitutes. */
static bool may_hold_entry(const struct follower *follower, struct source_path *source)
{
	struct str folder = follower->entry->folder;
	size_t variable = str_find(source->folder, STR("${"));

	if (variable == STR_NOT_FOUND)
		return source->folder.len && path_is_within(folder, source->folder);
	if (variable <= source->top.len + 1 ||
	    !str_starts_with(folder, str_slice(source->folder, 0, variable)))
		return false;
	source->folder = folder;
	return true;
}

static bool applies_entry(const struct follower *follower, const struct deployment *candidate)
{
	const struct rendering *rendering = candidate->rendering;

	/* Without a manager's patches and variables, its children would seem to have changed. */
	if (rendering->status != ROOT_DONE && !rendering->has_partial)
		return rendering->status == ROOT_FAILED && candidate->declaration->flux;
	return str_eq(candidate->cluster, candidate->home) &&
	       rendering->declarations.count >= follower->start->declarations.count &&
	       find_namesake(rendering, candidate->declaration);
}

static bool try_manager(struct follower *follower, const struct declaration *declaration)
{
	struct str cluster = follower->entry->name;
	struct plan plan = plan_for(follower, cluster, declaration);
	bool is_candidate = false;

	ARRAY_EACH(source, &plan.sources)
		is_candidate |= may_hold_entry(follower, source);
	if (!is_candidate)
		return false;

	struct deployment candidate = describe(follower, cluster, plan);

	renderer_run(follower->renderer);
	if (!applies_entry(follower, &candidate))
		return false;

	/* From then on, the cluster holds the object as the manager itself renders it. */
	follower->manager = find_namesake(candidate.rendering, declaration);
	add_deployment(follower, candidate);
	return true;
}

static void add_top(struct follower *follower)
{
	struct str name = follower->entry->name;

	if (follower->manager && try_manager(follower, follower->manager))
		return;
	ARRAY_EACH(declaration, &follower->start->declarations)
		if (try_manager(follower, declaration))
			return;
	add_deployment(follower, (struct deployment){name, name, name, follower->entry,
						     .rendering = follower->start});
}

/* Each level is rendered in parallel, once the objects of the levels above are known. */
static bool run_pass(struct follower *follower)
{
	struct cluster_objects *objects = &follower->planner.objects;
	struct deployment_list *found = &follower->found;

	*found = (struct deployment_list){0};
	follower->namesakes = follower->declared = (struct map){0};
	cluster_objects_begin_pass(objects);
	cluster_objects_add(objects, follower->entry->name, rendering_objects(follower->start));
	flux_find_own_source(&follower->planner, follower->entry, &follower->start->declarations);
	add_top(follower);
	for (size_t first = 0, depth = 0; first < found->count; depth++) {
		size_t end = found->count;

		for (size_t i = first; i < end; i++)
			cluster_objects_add(objects, found->items[i]->cluster,
					    rendering_objects(found->items[i]->rendering));
		for (; first < end; first++)
			if (!add_children(follower, found->items[first], depth))
				return false;
		renderer_run(follower->renderer);
	}
	return true;
}

static bool render_alike(const struct deployment_list *a, const struct deployment_list *b)
{
	for (size_t i = 0; a->count == b->count && i < a->count; i++)
		if (a->items[i]->rendering != b->items[i]->rendering)
			return false;
	return a->count == b->count;
}

bool deployment_tree_follow(struct deployment_tree *tree, const struct entry_point *entry,
			    struct planner planner, struct renderer *renderer, struct diag *diag)
{
	struct follower follower = {planner.objects.arena, diag, planner, renderer, entry};
	struct plan plan = {.entry = entry};

	ARRAY_PUSH(follower.arena, &plan.sources,
		   (struct source_path){planner.repository->top, .path = {entry->name},
					.folder = entry->folder});
	plan.is_excluded = is_excluded(follower.arena, &planner, entry->name, &plan);
	follower.start = renderer_request(renderer, &plan);
	renderer_run(renderer);
	*tree = (struct deployment_tree){entry, follower.start};
	for (size_t pass = 0; pass < MOST_PASSES; pass++) {
		if (!run_pass(&follower))
			return false;

		bool is_settled = render_alike(&tree->deployments, &follower.found);

		tree->deployments = follower.found;
		if (is_settled)
			break;
	}
	return true;
}
