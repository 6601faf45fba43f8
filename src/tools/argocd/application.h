/* An Argo CD Application, decoded. See kustomize/config/settings.h for the conventions. */
#ifndef KUSTC_TOOLS_ARGOCD_APPLICATION_H
#define KUSTC_TOOLS_ARGOCD_APPLICATION_H

#include "kube/resource/resource.h"
#include "tools/argocd/argocd_settings.h"

struct argocd_source {
	struct pos pos;
	struct located repo_url, path, target_revision, chart, ref;
	const struct node *tree; /* all of it, for `.argocd-source.yaml` to be merged into */
};

struct argocd_destination {
	struct located server, name, namespace;
};

struct argocd_application {
	struct pos pos;
	struct located name, namespace, project;
	const struct node *spec; /* as JSON, so alike however it was read */
	struct argocd_destination destination;
	ARRAY_OF(struct argocd_source)
	sources; /* a hydrator's `drySource`, `sources` or `source` */

	/* Of the Argo CD that manages it. Decoding gives the defaults; the caller may set others.
	 */
	struct argocd_settings settings;
};

static inline bool argocd_is_application(const struct resource *resource)
{
	return str_is(resource->id.gvk.kind, "Application") &&
	       str_is(resource->id.gvk.group, "argoproj.io");
}

/*
 * Decodes an object that a build has rendered, with the types that it is printed with. The result
 * lives in `arena` and borrows from `resource`, which is not changed. NULL after an error.
 */
struct argocd_application *argocd_application_decode(struct arena *arena, struct diag *diag,
						     const struct resource *resource);

/* Its name in variables and tracking ids: NAMESPACE_NAME if it lies outside Argo CD's namespace. */
struct str argocd_instance_name(struct arena *arena, const struct argocd_application *application);

#endif
