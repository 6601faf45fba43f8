/* Building one root of a tree, within a job of root_jobs_run. */
#ifndef KUSTC_TOOLS_REPO_ROOT_BUILD_H
#define KUSTC_TOOLS_REPO_ROOT_BUILD_H

#include "kustomize/render/build.h"
#include "tools/repo/root_jobs.h"
#include "tools/repo/roots.h"

/* Builds in the job's arena. A Component gives ROOT_SKIPPED. `log` may be NULL. */
enum root_status root_build(const struct root_job *job, const struct root *root,
			    struct builder *builder, const struct root_tree *tree,
			    struct load_log *log, struct resource_set *resources);

#endif
