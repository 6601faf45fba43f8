/* One thing that is applied to a cluster: a Kustomization, an Application or an entry point. */
#ifndef KUSTC_TOOLS_GITOPS_DEPLOYMENT_H
#define KUSTC_TOOLS_GITOPS_DEPLOYMENT_H

#include "tools/gitops/rendering.h"

/*
 * A cluster has the name of its entry point. One that a deployment reaches from there has `/@` and
 * its own name after that.
 */
struct deployment {
	struct str name; /* CLUSTER/NAMESPACE/NAME, or that of the entry point; followed by a NUL */
	struct str home; /* the cluster that holds its object */
	struct str cluster; /* the cluster that gets its resources */
	const struct entry_point *entry;
	const struct deployment *parent; /* NULL at the top */
	const struct declaration *declaration; /* NULL for the entry point itself */
	const struct rendering *rendering;
	bool is_in_folder; /* the folder that was asked for selects it */
	bool is_selected;
};

struct deployment_list {
	ARRAY_MEMBERS(struct deployment *);
};

/* An entry point, and all that it leads to. */
struct deployment_tree {
	const struct entry_point *entry;
	const struct rendering *start; /* the entry point as it would be applied by hand */

	/* Parents come first. If a deployment applies the entry point, that is at the top instead.
	 */
	struct deployment_list deployments;
};

/* Whether the tree is surely all that one cluster starts from. */
static inline bool deployment_tree_is_cluster(const struct deployment_tree *tree)
{
	return tree->entry->is_cluster || tree->deployments.items[0]->declaration;
}

/*
 * Renders the entry point and follows it down. `planner` needs all but `own`. This fails only past
 * a limit: a deployment that does not render has that in its `rendering`.
 */
bool deployment_tree_follow(struct deployment_tree *tree, const struct entry_point *entry,
			    struct planner planner, struct renderer *renderer, struct diag *diag);

#endif
