/* What the search for deployments is given. All of it is borrowed until they are closed. */
#ifndef KUSTC_TOOLS_GITOPS_GITOPS_OPTIONS_H
#define KUSTC_TOOLS_GITOPS_GITOPS_OPTIONS_H

#include "base/core/map.h"
#include "kustomize/render/build.h"
#include "tools/repo/roots.h"
#include "yaml/unmarshal/pairs.h"

/* Folders that stand for other sources than the repository itself. A zeroed struct has none. */
struct local_sources {
	struct map by_key; /* to a `struct str`, one of `folders` */
	struct str_list folders; /* real */
};

/* `name` is Kind/namespace/name of a Flux source, or the URL of a repository. */
void local_sources_add(struct arena *arena, struct local_sources *sources, struct str name,
		       struct str folder);

/* Returns "" if there is no such source. */
struct str local_sources_find(struct arena *arena, const struct local_sources *sources,
			      struct str name);

struct gitops_options {
	const struct root_selectors *selectors;
	const struct build_options *build;
	const struct schemas *schemas;
	struct remotes *remotes; /* with NULL, a URL is an error */
	struct pool *pool; /* may be NULL */
	struct local_sources sources;
	struct pairs variables; /* for the Kustomizations that have `substituteFrom` */
	bool selects_readers; /* a deployment is in a folder also if it reads a file of it */
};

#endif
