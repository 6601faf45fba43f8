/* What a kustomization has gathered so far. Upstream: api/internal/accumulator. */
#ifndef KUSTC_KUSTOMIZE_RENDER_ACCUMULATOR_H
#define KUSTC_KUSTOMIZE_RENDER_ACCUMULATOR_H

#include "kube/resource/field_spec.h"
#include "kustomize/transform/vars.h"

/* Set `resources.schemas` and zero the rest. */
struct accumulator {
	struct resource_set resources;
	const struct spec_tables *tables; /* NULL until a kustomization has added the defaults */
	struct var_set vars;
};

/* Takes over the contents of `other`, and the schemas that it left in force. */
bool accumulator_merge(struct step *step, struct accumulator *accumulator,
		       struct accumulator *other);

/* A copy that can be changed freely. It shares the tables and vars, which never change. */
void accumulator_clone(struct arena *arena, const struct accumulator *original,
		       struct accumulator *copy);

#endif
