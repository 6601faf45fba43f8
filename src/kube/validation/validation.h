/*
 * What an API server checks in its code rather than by a schema: the metadata of every object, and
 * the values of built-in kinds. docs/validation.md says what is covered.
 */
#ifndef KUSTC_KUBE_VALIDATION_VALIDATION_H
#define KUSTC_KUBE_VALIDATION_VALIDATION_H

#include "kube/resource/resource.h"
#include "kube/rules/violation.h"

/*
 * Returns the reasons for which a server would refuse to create `resource`, in `arena`. Scalars
 * must have their printed types. A value of the wrong type is passed over, as a schema finds it.
 */
struct violation_list find_violations(struct arena *arena, const struct resource *resource,
				      struct validation_options options);

/* Likewise for the metadata of a resource that is embedded in `resource`. It needs no name. */
struct violation_list find_embedded_violations(struct arena *arena, const struct resource *resource,
					       const struct node *embedded,
					       struct validation_options options);

#endif
