/* A Flux Kustomization as a root: the kustomization that Flux writes, and its steps afterwards. */
#ifndef KUSTC_TOOLS_FLUX_FLUX_ROOT_H
#define KUSTC_TOOLS_FLUX_FLUX_ROOT_H

#include "kustomize/render/build.h"
#include "tools/flux/flux_kustomization.h"
#include "tools/flux/variables.h"

struct flux_request {
	/* NULL builds the folder as a Kustomization with an empty spec would, less owner labels. */
	const struct flux_kustomization *object;
	struct str folder; /* as for `struct root`; it exists */

	/* Those of `substituteFrom`. The object's own `substitute` wins over them. */
	struct flux_variables variables;
};

/* The options for a builder of Flux's roots: as `given`, but with what Flux fixes. */
struct build_options flux_build_options(const struct build_options *given);

/*
 * Describes what kustomize-controller renders. `storage` is that of the builder which will build
 * the root, and holds the source's artifact. The root lives in the context's arena and borrows what
 * `request` points to. The context's log gets every path that the description depends on.
 */
bool flux_controller_root(struct load_context *context, struct storage storage,
			  const struct flux_request *request, struct root *root);

#endif
