/* The `dependsOn` of Flux Kustomizations: one that names nothing, or a cycle, waits for ever. */
#include "base/core/buf.h"
#include "base/diag/nearest.h"
#include "kube/secret/secret.h"
#include "tools/gitops/cluster_rules.h"

/* Each suggestion tries every name of the cluster. */
enum { MOST_SUGGESTIONS = 100 };

enum visit { NOT_VISITED, BEING_VISITED, VISITED };

struct dependent {
	const struct deployment *deployment;
	enum visit visit;
	const struct dependent *waits_for; /* while it is being visited */
};

struct graph {
	struct arena arena;
	struct diag *diag;
	const struct deployments *deployments;
	const struct deployment_tree *tree;
	struct map dependents; /* by key_of */
	struct map unseen; /* from a cluster to a deployment there whose children are unknown */
	size_t suggestions;
};

static struct str key_of(struct graph *graph, struct str cluster, struct str namespace,
			 struct str name)
{
	return str_format(&graph->arena, "%.*s %.*s/%.*s", STR_ARG(cluster),
			  STR_ARG(namespace_or_default(namespace)), STR_ARG(name));
}

static const struct flux_kustomization *object_of(const struct deployment *deployment)
{
	return deployment->declaration ? deployment->declaration->flux : NULL;
}

static bool may_hide_children(const struct rendering *rendering)
{
	if (rendering->status != ROOT_DONE)
		return !rendering->lacks_path;
	ARRAY_EACH(resource, &rendering->resources)
		if (str_is((*resource)->id.gvk.kind, "ResourceSet"))
			return true;
	return false;
}

static void add_to_graph(struct graph *graph, struct deployment *deployment)
{
	const struct resource_id *id =
		deployment->declaration ? &deployment->declaration->object->id : NULL;
	struct dependent dependent = {deployment};

	if (may_hide_children(deployment->rendering))
		map_put(&graph->arena, &graph->unseen, deployment->cluster, deployment);
	if (id && flux_is_kustomization(deployment->declaration->object))
		map_put(&graph->arena, &graph->dependents,
			key_of(graph, deployment->home, id->namespace, id->name),
			arena_copy(&graph->arena, &dependent, sizeof(dependent)));
}

/* Entry points that are mere files may all be meant for one cluster. */
static const struct deployment *find_in_other_tree(const struct graph *graph, struct str name)
{
	if (deployment_tree_is_cluster(graph->tree))
		return NULL;
	ARRAY_EACH(other, &graph->deployments->all)
		if ((*other)->entry != graph->tree->entry && object_of(*other) &&
		    str_eq(object_of(*other)->name.text, name))
			return *other;
	return NULL;
}

/* Returns whether it found one of that very name, which is then in another namespace. */
static bool suggest_other(struct graph *graph, const struct deployment *waiting, struct str name)
{
	struct nearest nearest = {.wanted = name};

	if (graph->suggestions++ >= MOST_SUGGESTIONS)
		return false;
	ARRAY_EACH(other, &graph->tree->deployments) {
		const struct flux_kustomization *object = object_of(*other);

		if (!object || *other == waiting || !str_eq((*other)->home, waiting->home))
			continue;
		if (str_eq(object->name.text, name)) {
			diag_hint(graph->diag, "there is one in the namespace `%.*s`",
				  STR_ARG(namespace_or_default(object->namespace.text)));
			return true;
		}
		nearest_offer(&nearest, object->name.text);
	}
	diag_suggest(graph->diag, nearest.best);
	return false;
}

static void report_missing(struct graph *graph, const struct deployment *waiting,
			   const struct flux_reference *wanted, struct str namespace)
{
	struct str name = wanted->name.text;
	const struct deployment *doubt = map_get(&graph->unseen, waiting->home);

	/* The Flux operator makes the Kustomization `flux-system` itself. */
	if (str_is(name, "flux-system") || str_contains(name, STR("${")) ||
	    str_contains(namespace, STR("${")))
		return;
	doubt = doubt ? doubt : find_in_other_tree(graph, name);
	diag_add(graph->diag, doubt ? SEVERITY_NOTE : SEVERITY_FINDING,
		 doubt ? "unresolved-dependency" : "missing-dependency", wanted->name.pos,
		 "`%.*s` depends on the Kustomization `%.*s/%.*s`, which its cluster %s",
		 STR_ARG(object_of(waiting)->name.text), STR_ARG(namespace),
		 STR_ARG(secret_quote(wanted->name)), doubt ? "may not have" : "does not have");
	if (!suggest_other(graph, waiting, name) && doubt && !graph->diag->last->hint.len)
		diag_hint(graph->diag, "it may come from %s", doubt->name.ptr);
}

static void report_cycle(struct graph *graph, const struct dependent *first, struct pos pos)
{
	struct buf chain = {0};
	const struct dependent *each = first;
	bool is_selected = false;

	do {
		buf_printf(&chain, "%.*s -> ", STR_ARG(object_of(each->deployment)->name.text));
		is_selected |= each->deployment->is_selected;
		each = each->waits_for;
	} while (each != first);
	if (is_selected)
		finding_at(graph->diag, "dependency-cycle", pos, "cycle of dependencies: %.*s%.*s",
			   STR_ARG(buf_str(&chain)),
			   STR_ARG(object_of(first->deployment)->name.text));
	buf_release(&chain);
}

static void visit(struct graph *graph, struct dependent *dependent)
{
	const struct deployment *deployment = dependent->deployment;
	const struct flux_kustomization *object = object_of(deployment);

	if (!object || dependent->visit != NOT_VISITED)
		return;
	dependent->visit = BEING_VISITED;
	ARRAY_EACH(wanted, &object->depends_on) {
		struct str namespace = namespace_or_default(
			str_or(wanted->namespace.text, object->namespace.text));
		struct dependent *other =
			map_get(&graph->dependents,
				key_of(graph, deployment->home, namespace, wanted->name.text));

		dependent->waits_for = other;
		if (other && other->visit == BEING_VISITED)
			report_cycle(graph, other, wanted->name.pos);
		else if (other)
			visit(graph, other);
		else if (deployment->is_selected)
			report_missing(graph, deployment, wanted, namespace);
	}
	dependent->visit = VISITED;
}

void report_dependencies(struct diag *diag, const struct deployments *deployments,
			 const struct deployment_tree *tree)
{
	struct graph graph = {.diag = diag, .deployments = deployments, .tree = tree};

	ARRAY_EACH(deployment, &tree->deployments)
		add_to_graph(&graph, *deployment);
	ARRAY_EACH(deployment, &tree->deployments) {
		const struct flux_kustomization *object = object_of(*deployment);
		struct dependent *dependent =
			object ? map_get(&graph.dependents,
					 key_of(&graph, (*deployment)->home, object->namespace.text,
						object->name.text))
			       : NULL;

		if (dependent)
			visit(&graph, dependent);
	}
	arena_release(&graph.arena);
}
