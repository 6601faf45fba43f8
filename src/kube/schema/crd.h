/* CustomResourceDefinition manifests, of apiextensions.k8s.io v1 or v1beta1, as schemas. */
#ifndef KUSTC_KUBE_SCHEMA_CRD_H
#define KUSTC_KUBE_SCHEMA_CRD_H

#include "kube/schema/layer.h"

/*
 * Adds a CRD, or the CRDs in a List, to `layer` and counts them in `*found`. Any other manifest is
 * ignored. Definitions are named as an API server names them: com.example.v1.Widget.
 */
bool crd_read(struct layer *layer, struct diag *diag, const struct node *manifest, size_t *found);

#endif
