/* A patch of either kind applied to resources of a set. Private to this folder. */
#ifndef KUSTC_KUSTOMIZE_TRANSFORM_PATCH_APPLY_H
#define KUSTC_KUSTOMIZE_TRANSFORM_PATCH_APPLY_H

#include "kustomize/patch/json_patch.h"
#include "kustomize/transform/transform.h"

/*
 * The patch is left as it is. An `adapted` one takes the target's apiVersion and has its labels
 * and annotations made strings. Upstream: ApplySmPatch in api/resource and in api/resmap.
 */
bool apply_merge_patch(struct transform *transform, struct resource *target,
		       const struct resource *patch, bool adapted);

/* The internal annotations survive it. Upstream: api/internal/builtins/PatchTransformer.go. */
bool apply_json_patch(struct transform *transform, struct resource_list targets,
		      const struct json_patch *patch, bool pushes_history);

#endif
