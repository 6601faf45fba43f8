/* A Flux Kustomization object, decoded. See kustomize/config/settings.h for the conventions. */
#ifndef KUSTC_TOOLS_FLUX_FLUX_KUSTOMIZATION_H
#define KUSTC_TOOLS_FLUX_FLUX_KUSTOMIZATION_H

#include "kube/resource/resource.h"
#include "kustomize/config/settings.h"

/* A `sourceRef`, or an entry of `dependsOn`. Its namespace may be empty. */
struct flux_reference {
	struct pos pos;
	struct located kind, name, namespace;
};

/* An entry of `postBuild.substituteFrom`. */
struct flux_variable_source {
	struct pos pos;
	struct located kind, name;
	bool optional;
};

struct flux_common_metadata {
	struct pos pos;
	struct pairs labels, annotations;
};

struct flux_kustomization {
	struct pos pos;
	struct located name, namespace;
	const struct node *spec; /* with its types resolved; may be NULL */
	struct located path;
	struct flux_reference source;
	ARRAY_OF(struct flux_reference) depends_on;

	struct located target_namespace, name_prefix, name_suffix;
	ARRAY_OF(struct patch_settings) patches; /* only `patch` and `target` are set */
	ARRAY_OF(struct image_settings) images;
	struct located_list components;
	bool ignore_missing_components;
	struct flux_common_metadata *common_metadata;

	struct pos post_build;
	struct pairs substitute;
	ARRAY_OF(struct flux_variable_source) substitute_from;
};

static inline bool flux_is_kustomization(const struct resource *resource)
{
	return str_is(resource->id.gvk.kind, "Kustomization") &&
	       str_is(resource->id.gvk.group, "kustomize.toolkit.fluxcd.io");
}

/*
 * Decodes an object that a build has rendered, with the types that it is printed with. The result
 * lives in `arena` and borrows from `resource`, which is not changed. NULL after an error.
 */
const struct flux_kustomization *flux_kustomization_decode(struct arena *arena, struct diag *diag,
							   const struct resource *resource);

/*
 * Reads the first Kustomization of `file` with this name, and with this namespace or none. As for
 * the Flux CLI, a number or bool may stand for a string. NULL after an error.
 */
const struct flux_kustomization *flux_kustomization_find(struct arena *arena, struct diag *diag,
							 const struct source *file, struct str name,
							 struct str namespace);

/* Refuses a malformed interval, timeout or switch, as the CLI does. */
bool flux_kustomization_check_as_cli(struct diag *diag, const struct flux_kustomization *object);

#endif
