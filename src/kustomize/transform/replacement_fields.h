/*
 * Reading the field that a replacement copies, and writing those that it fills. Private to this
 * folder. Upstream: api/filters/replacement/replacement.go.
 */
#ifndef KUSTC_KUSTOMIZE_TRANSFORM_REPLACEMENT_FIELDS_H
#define KUSTC_KUSTOMIZE_TRANSFORM_REPLACEMENT_FIELDS_H

#include "kustomize/transform/transform.h"

/* Unless a delimiter cut it, `node` is the source's own, so a write to that field changes it. */
struct replacement_value {
	struct node *node;
	struct resource *exposed; /* the source, if the caller must absorb its build state */
};

bool replacement_read(struct transform *transform, struct resource *resource,
		      const struct replacement_source *source, struct replacement_value *value);

/* Puts `value` at each of the target's paths in one resource of the set. */
bool replacement_write(struct transform *transform, struct resource *resource,
		       const struct replacement_target *target,
		       const struct replacement_value *value);

#endif
