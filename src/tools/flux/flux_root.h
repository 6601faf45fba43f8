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

	/*
	 * Optional. A build of the root sets this to the names of the variables that stayed as
	 * written, each once and with the position of a use. They live in that build's arena.
	 */
	struct located_list *unresolved;

	struct str known_folder; /* optional: a real folder above `folder`, to save lookups */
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

/* The flags of `flux build kustomization` that bear on each Kustomization. */
struct flux_cli_options {
	struct str ignore; /* patterns, one a line */
	bool strict_substitute;
};

/* Like flux_controller_root, for what the Flux CLI renders from the disk. It needs an object. */
bool flux_cli_root(struct load_context *context, struct storage storage,
		   const struct flux_request *request, const struct flux_cli_options *options,
		   struct root *root);

#endif
