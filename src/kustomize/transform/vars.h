/*
 * A var is bound to a resource where it is declared, and read once the build is complete.
 * Upstream: api/internal/accumulator/resaccumulator.go, api/filters/refvar.
 */
#ifndef KUSTC_KUSTOMIZE_TRANSFORM_VARS_H
#define KUSTC_KUSTOMIZE_TRANSFORM_VARS_H

#include "base/core/map.h"
#include "kustomize/transform/transform.h"

/* Names are unique across a build. A zeroed set is empty. */
struct var_set {
	ARRAY_MEMBERS(const struct var_settings *);
	struct map by_name;
};

/* Fails if the name is taken. */
bool var_set_add(struct step *step, struct var_set *vars, const struct var_settings *var);

/* Binds the var to the resource that it names, if there is one yet. */
bool var_bind(struct step *step, struct resource_set *set, const struct var_settings *var);

/* Expands `$(NAME)` and `$$` in the fields that `specs` name, if there is any var. */
bool transform_vars(struct transform *transform, const struct var_set *vars,
		    const struct field_specs *specs);

#endif
