/*
 * The policy for credential plugins in kubectl's preferences file. It binds kustomize, which runs
 * kubectl to fetch a schema, so it binds kustc too.
 */
#ifndef KUSTC_IO_CLUSTER_KUBERC_H
#define KUSTC_IO_CLUSTER_KUBERC_H

#include "base/diag/diag.h"

/*
 * Reads $KUBERC or ~/.kube/kuberc, and fails with an error unless the plugin may run. `program` is
 * a name to look for in $PATH, or a clean path with a slash.
 */
bool kuberc_allows_plugin(struct arena *arena, struct diag *diag, struct located program);

#endif
