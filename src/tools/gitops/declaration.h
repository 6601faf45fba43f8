/* A Flux Kustomization or an Argo CD Application, as its parent rendered it. */
#ifndef KUSTC_TOOLS_GITOPS_DECLARATION_H
#define KUSTC_TOOLS_GITOPS_DECLARATION_H

#include "kube/resource/set.h"
#include "tools/argocd/application.h"
#include "tools/flux/flux_kustomization.h"
#include "yaml/tree/digest.h"

struct declaration {
	const struct resource *object;
	struct digest spec;

	/* One of these is set, unless `diag` says why the object cannot be decoded. */
	const struct flux_kustomization *flux;
	const struct argocd_application *argocd;
	struct diag diag;
};

struct declarations {
	ARRAY_MEMBERS(struct declaration);
};

/* The result lives in `arena` and borrows from `resources`. */
struct declarations declarations_in(struct arena *arena, const struct resource_set *resources);

/* Whether both have one kind, namespace and name. */
bool declaration_is_namesake(const struct declaration *a, const struct declaration *b);

/* Names the cluster that it deploys to, or gives "" for the cluster that holds the object. */
struct str declaration_destination(struct arena *arena, const struct declaration *declaration);

/* Whether it recreates an object that cannot be updated, and whether it keeps one that is removed.
 */
bool declaration_forces(const struct declaration *declaration);
bool declaration_never_prunes(const struct declaration *declaration);

static inline const struct node *object_spec(const struct resource *object, struct str field)
{
	return object ? node_get(node_get(object->root, STR("spec")), field) : NULL;
}

#endif
