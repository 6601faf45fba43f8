/* Checking deployments a cluster at a time, so that references and CRDs resolve across them. */
#ifndef KUSTC_TOOLS_CHECK_CHECK_DEPLOYMENTS_H
#define KUSTC_TOOLS_CHECK_CHECK_DEPLOYMENTS_H

#include "tools/check/check.h"
#include "tools/gitops/deployments.h"

/*
 * Adds the errors and findings of the selected deployments to `diag`; they borrow nothing. The
 * result has an outcome for each that is not skipped, and lives in the arena of `diag`.
 */
struct root_outcomes check_deployments(struct checker *checker,
				       const struct deployments *deployments, struct pool *pool,
				       struct diag *diag);

#endif
