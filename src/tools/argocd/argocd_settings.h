/* The settings in Argo CD's own ConfigMap that change what it renders. */
#ifndef KUSTC_TOOLS_ARGOCD_ARGOCD_SETTINGS_H
#define KUSTC_TOOLS_ARGOCD_ARGOCD_SETTINGS_H

#include "kustomize/render/build.h"

/* How Argo CD marks the resources of an Application. */
enum argocd_tracking {
	TRACKING_ANNOTATION,
	TRACKING_LABEL,
	TRACKING_BOTH,
};

/* Zeroed settings are Argo CD's defaults. */
struct argocd_settings {
	struct str namespace; /* Argo CD's own; "" if unknown */
	enum argocd_tracking tracking;
	struct str label_key, installation_id;

	/* From `kustomize.buildOptions`, whose flags for plugins and Helm are never honoured. */
	bool loads_outside_root, managed_by_label;
	enum reorder reorder;
};

static inline bool argocd_is_settings(const struct resource *resource)
{
	return str_is(resource->id.gvk.kind, "ConfigMap") && str_is(resource->id.name, "argocd-cm");
}

/* The result lives in `arena`, and borrows nothing from `config_map`. */
struct argocd_settings argocd_settings_read(struct arena *arena, const struct resource *config_map);

/* The options for a builder of Applications: `given`, and what `settings` add to them. */
struct build_options argocd_build_options(const struct build_options *given,
					  const struct argocd_settings *settings);

#endif
