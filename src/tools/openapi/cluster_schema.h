/* A cluster's schema together with its CRDs, as one document. */
#ifndef KUSTC_TOOLS_OPENAPI_CLUSTER_SCHEMA_H
#define KUSTC_TOOLS_OPENAPI_CLUSTER_SCHEMA_H

#include "io/cluster/cluster.h"
#include "kube/schema/layer.h"

/* Lists the cluster's CRDs into an empty layer. */
bool cluster_read_crds(struct diag *diag, const struct cluster *cluster, struct layer *crds);

/*
 * Compiles `crds` and the server's `document` into `*compiled`, in the arena of `crds` and the
 * encoding of the document. Returns false if that is no whole OpenAPI document.
 */
bool cluster_schema_compile(struct layer *crds, struct str document, struct str *compiled);

#endif
