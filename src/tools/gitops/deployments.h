/*
 * What Flux and Argo CD deploy from a repository. Which deployments there are depends on what
 * others render, so opening them renders them all. Afterwards any thread may read them.
 */
#ifndef KUSTC_TOOLS_GITOPS_DEPLOYMENTS_H
#define KUSTC_TOOLS_GITOPS_DEPLOYMENTS_H

#include "tools/gitops/deployment.h"

struct deployments {
	struct deployment_list all; /* by name, with those that are skipped or not selected */
	ARRAY_OF(struct deployment_tree) trees;
	struct repository repository;
	struct gitops_options options;
	struct map read; /* the set of real paths of the files that any of them read */

	/* Private. */
	struct arena arena;
	struct renderer renderer;
	struct map by_name;
};

/*
 * Selects those whose entry point or folder lies in or below `asked`, and that the selectors keep.
 * `--leaves` means nothing here. NULL after an error. The caller closes the result, and must be
 * done with the diagnostics of its renderings by then.
 */
struct deployments *deployments_open(const struct root_tree *asked,
				     const struct gitops_options *options, struct diag *diag);

struct earlier_revision {
	struct fs *fs;
	const struct schemas *schemas;
	struct changes *changes;

	/* Optional, to save a search: all files that differ, if root_graph_is_same in spite of
	 * them. */
	const struct str_list *changed;
};

/*
 * The deployments of `later` as they were at a git revision. A rendering that its changes do not
 * affect is the same pointer in both. Close the result before `later`.
 */
struct deployments *deployments_open_earlier(const struct deployments *later,
					     const struct earlier_revision *earlier,
					     struct diag *diag);
void deployments_close(struct deployments *deployments);

/* Leaves selected only the deployments that may render something else than in `earlier`. */
void deployments_deselect_unchanged(struct deployments *deployments,
				    const struct deployments *earlier);

/* NULL if there is none of that name. */
const struct deployment *deployments_find(const struct deployments *deployments, struct str name);

/* The selected deployments that are not skipped, in order. The roots hold only their names. */
struct root_list deployments_roots(struct arena *arena, const struct deployments *deployments);

/* The namesake of `other`, which is from another revision, or else of the nearest above it. */
const struct deployment *deployments_find_nearest(const struct deployments *deployments,
						  const struct deployment *other);

/*
 * Whether `deployments` cannot tell what has become of `other`, which is from another revision,
 * since it is skipped now or something above it is not rendered.
 */
bool deployments_lose_sight_of(const struct deployments *deployments,
			       const struct deployment *other);

/* Adds the messages of a rendering to `diag`, and sets `resources` to a copy in its arena. */
enum root_status deployment_take(const struct deployment *deployment, struct diag *diag,
				 struct resource_set *resources);

#endif
