/* Objects that two deployments of one cluster apply. Each takes it from the other, or prunes it. */
#include "base/core/memory.h"
#include "kube/resource/metadata.h"
#include "tools/gitops/cluster_rules.h"

/* With one of these a deployment does not keep the object as its own. NULL is any value. */
static const struct {
	const char *key, *value;
} disclaimers[] = {
	{"kustomize.toolkit.fluxcd.io/reconcile", "disabled"},
	{"kustomize.toolkit.fluxcd.io/ssa", "ignore"},
	{"kustomize.toolkit.fluxcd.io/ssa", "IfNotPresent"},
	{"kustomize.toolkit.fluxcd.io/ssa", "merge"},
	{"argocd.argoproj.io/hook", NULL},
	{"helm.sh/hook", NULL},
};

static bool has_entry(const struct node *map, const char *key, const char *value)
{
	const struct node *found = node_get(map, str_from(key));

	return found && (!value || str_eq_ignoring_case(node_text(found), str_from(value)));
}

static bool is_claimed(const struct resource *resource)
{
	const struct node *annotations = metadata_get(resource->root, ANNOTATIONS);
	const struct node *labels = metadata_get(resource->root, LABELS);

	for (size_t i = 0; i < COUNT_OF(disclaimers); i++)
		if (has_entry(annotations, disclaimers[i].key, disclaimers[i].value) ||
		    has_entry(labels, disclaimers[i].key, disclaimers[i].value))
			return false;
	return resource->id.name.len && !str_contains(resource->id.name, STR("${")) &&
	       !str_contains(resource->id.namespace, STR("${"));
}

struct claim {
	const struct deployment *deployment;
	const struct resource *resource;
};

static void report(struct diag *diag, struct claim first, struct claim second)
{
	const struct resource_id *id = &second.resource->id;

	finding_at(diag, "shared-object", resource_pos(second.resource),
		   "%.*s %.*s%s%.*s is deployed by both `%.*s` and `%.*s`", STR_ARG(id->gvk.kind),
		   STR_ARG(id->namespace), id->namespace.len ? "/" : "", STR_ARG(id->name),
		   STR_ARG(first.deployment->declaration->object->id.name),
		   STR_ARG(second.deployment->declaration->object->id.name));
	diag_hint(diag, "each undoes the other's changes, and may prune it; keep it in one");
	diag_related(diag, resource_pos(first.resource), "the other is here");
}

void report_shared_objects(struct diag *diag, const struct deployment_tree *tree)
{
	struct arena arena = {0};
	struct map claims = {0};

	ARRAY_EACH(deployment, &tree->deployments) {
		/* What is applied by hand is often handed over to a deployment afterwards. */
		if (!(*deployment)->declaration)
			continue;
		ARRAY_EACH(resource, &(*deployment)->rendering->resources) {
			const struct resource_id *id = &(*resource)->id;
			struct claim claim = {*deployment, *resource};

			if (!is_claimed(*resource))
				continue;

			struct str key = str_format(
				&arena, "%s %.*s %.*s %.*s %.*s", (*deployment)->cluster.ptr,
				STR_ARG(id->gvk.group), STR_ARG(id->gvk.kind),
				STR_ARG(id_effective_namespace(id)), STR_ARG(id->name));
			struct claim **first = (struct claim **)map_slot(&arena, &claims, key);

			if (!*first)
				*first = arena_copy(&arena, &claim, sizeof(claim));
			else if ((*first)->deployment != *deployment &&
				 ((*first)->deployment->is_selected || (*deployment)->is_selected))
				report(diag, **first, claim);
		}
	}
	arena_release(&arena);
}
