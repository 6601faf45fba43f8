/* The files behind one deployment, for `kustc deps`. */
#ifndef KUSTC_TOOLS_GITOPS_INPUTS_H
#define KUSTC_TOOLS_GITOPS_INPUTS_H

#include "tools/gitops/deployment.h"

/*
 * What its build reads, and the files that a field of its `spec` or one of its variables comes
 * from. The paths are absolute, and may repeat.
 */
struct str_list deployment_inputs(struct arena *arena, struct fs *disk,
				  const struct deployment *deployment);

#endif
