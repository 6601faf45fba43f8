/* The note `selector-rewritten`: labels that change which pods a selector selects. */
#ifndef KUSTC_KUSTOMIZE_TRANSFORM_SELECTOR_LINT_H
#define KUSTC_KUSTOMIZE_TRANSFORM_SELECTOR_LINT_H

#include "kustomize/transform/transform.h"

/* Call this before the pairs are written. It changes no resource. */
void lint_rewritten_selectors(const struct transform *transform, const struct pairs *pairs,
			      const struct field_specs *specs);

#endif
