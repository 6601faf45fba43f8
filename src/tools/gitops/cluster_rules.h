/* The rules of `check` about how the deployments of a cluster fit together. */
#ifndef KUSTC_TOOLS_GITOPS_CLUSTER_RULES_H
#define KUSTC_TOOLS_GITOPS_CLUSTER_RULES_H

#include "tools/gitops/deployments.h"

/* Each reports what concerns a selected deployment of the tree. */
void report_dependencies(struct diag *diag, const struct deployments *deployments,
			 const struct deployment_tree *tree);
void report_shared_objects(struct diag *diag, const struct deployment_tree *tree);

#endif
