/* A transformer's work on many resources, shared among threads. Private to this folder. */
#ifndef KUSTC_KUSTOMIZE_TRANSFORM_SLICES_H
#define KUSTC_KUSTOMIZE_TRANSFORM_SLICES_H

#include "kustomize/transform/transform.h"

/* A task may write only to the resources of `slice`, and not to the set. */
typedef bool slice_task(struct step *step, const struct resource_list *slice, const void *context);

/* Runs `task` over `resources` in a few slices, as if in order, and then updates their ids. */
bool transform_in_slices(struct transform *transform, struct resource_list resources,
			 slice_task *task, const void *context);

#endif
