/*
 * The field specs that a file under `crds` implies. It holds OpenAPI definitions by type name,
 * with extensions that mark labels, annotations, names and references. It never affects merging.
 * Upstream: api/internal/accumulator/loadconfigfromcrds.go.
 */
#ifndef KUSTC_KUSTOMIZE_CONFIG_CRD_SPECS_H
#define KUSTC_KUSTOMIZE_CONFIG_CRD_SPECS_H

#include "base/diag/diag.h"
#include "kube/resource/field_spec.h"

/* Adds to `tables`; the specs live in `arena`. */
bool crd_specs_read(struct arena *arena, struct diag *diag, const struct source *source,
		    struct spec_tables *tables);

#endif
