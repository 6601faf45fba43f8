/*
 * A Kustomization's `postBuild`. Flux prints each resource, substitutes in that text and reads it
 * again, so a variable can change a value's type or the shape of the resource.
 */
#ifndef KUSTC_TOOLS_FLUX_POST_BUILD_H
#define KUSTC_TOOLS_FLUX_POST_BUILD_H

#include "kube/resource/set.h"
#include "tools/flux/flux_kustomization.h"
#include "tools/flux/variables.h"

struct post_build;

/*
 * Joins `from_sources` and the object's own variables, in `arena`. Returns NULL if there can be
 * none, for then Flux substitutes nothing. `unresolved` is as in `struct flux_request`.
 */
const struct post_build *post_build_new(struct arena *arena,
					const struct flux_kustomization *object,
					const struct flux_variables *from_sources, bool is_strict,
					struct located_list *unresolved);

/* A root step. */
bool post_build_run(const void *post_build, struct step *step, struct resource_set *set);

/* The root step of a Kustomization that sets no variable. It notes those that are used. */
bool post_build_note_absence(const void *unused, struct step *step, struct resource_set *set);

#endif
