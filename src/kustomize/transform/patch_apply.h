/* Applies a merge patch or a JSON patch to resources of a set. Private to this folder. */
#ifndef KUSTC_KUSTOMIZE_TRANSFORM_PATCH_APPLY_H
#define KUSTC_KUSTOMIZE_TRANSFORM_PATCH_APPLY_H

#include "kustomize/patch/json_patch.h"
#include "kustomize/transform/transform.h"

/*
 * `patch` is not changed. With `normalizes`, it is applied as if it had the target's apiVersion and
 * only strings in its labels and annotations. Upstream: ApplySmPatch in api/resource and
 * api/resmap.
 */
bool apply_merge_patch(struct transform *transform, struct resource *target,
		       const struct resource *patch, bool normalizes);

/* Internal annotations survive the patch. Upstream: api/internal/builtins/PatchTransformer.go. */
bool apply_json_patch(struct transform *transform, struct resource_list targets,
		      const struct json_patch *patch, bool pushes_history);

#endif
