/* What some trees of deployments reach, to tell the true entry points from the parts of others. */
#ifndef KUSTC_TOOLS_GITOPS_REACH_H
#define KUSTC_TOOLS_GITOPS_REACH_H

#include "tools/gitops/deployment.h"

/* Set the first two members and zero the rest. The maps are sets of real paths. */
struct reach {
	struct arena *arena;
	const struct repository *repository;
	struct map files; /* those that were read */
	struct map folders; /* the paths of deployments */
	struct map failed_folders;
	bool has_failure;
};

void reach_add(struct reach *reach, const struct deployment_tree *tree);

/*
 * Whether the entry point is a part of what has been added, or has been left out of it on purpose,
 * as an application is whose line in a kustomization has been made a comment.
 */
bool reach_covers(const struct reach *reach, const struct entry_point *entry);

#endif
