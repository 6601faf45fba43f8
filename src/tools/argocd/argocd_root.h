/*
 * An Application as a root: a part for each of its sources, and Argo CD's steps afterwards. Roots
 * live in the context's arena and borrow from the Application.
 */
#ifndef KUSTC_TOOLS_ARGOCD_ARGOCD_ROOT_H
#define KUSTC_TOOLS_ARGOCD_ARGOCD_ROOT_H

#include "kustomize/render/build.h"
#include "tools/argocd/application.h"

struct argocd_request {
	const struct argocd_application *application;
	const struct argocd_source *source;
	struct str folder; /* of the source's path, as for `struct root`; it exists */
};

struct argocd_part {
	struct root root;

	/* Why kustc does not render the source, such as "it is a Helm chart"; "" if it does. */
	struct str skipped;
};

/*
 * Describes what Argo CD renders from one source. `storage` is that of the builder which will build
 * the root. The context's log gets every path that the description depends on.
 */
bool argocd_source_root(struct load_context *context, struct storage storage,
			const struct argocd_request *request, struct argocd_part *part);

/* Returns the root that joins `parts`, and does what Argo CD does before it applies them. */
struct root argocd_application_root(struct arena *arena,
				    const struct argocd_application *application,
				    struct root_list parts);

#endif
