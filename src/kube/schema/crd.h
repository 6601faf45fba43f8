/* CustomResourceDefinition manifests, of apiextensions.k8s.io v1 or v1beta1, as schemas. */
#ifndef KUSTC_KUBE_SCHEMA_CRD_H
#define KUSTC_KUBE_SCHEMA_CRD_H

#include "kube/schema/layer.h"

/*
 * Adds a CRD, or the CRDs in a List, to `layer` and counts them in `*found`. Any other manifest is
 * ignored.
 */
bool crd_read(struct layer *layer, struct diag *diag, const struct node *manifest, size_t *found);

/* Names a definition as an API server does: com.example.v1.Widget. */
struct str crd_definition_name(struct arena *arena, struct schema_type_name type);

/* Reads an `openAPIV3Schema` as the definition of `type`. `subresources` may be NULL. */
bool crd_read_root(struct layer *layer, struct schema_reader *reader, struct layer_type *type,
		   const struct node *schema, const struct node *subresources);

#endif
