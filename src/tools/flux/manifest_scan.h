/* The `resources` that Flux lists for a folder which has no kustomization file. */
#ifndef KUSTC_TOOLS_FLUX_MANIFEST_SCAN_H
#define KUSTC_TOOLS_FLUX_MANIFEST_SCAN_H

#include "kustomize/load/loader.h"

bool flux_is_manifest_name(struct str name);

/* Whether `folder`, named from the loader's, has a file by one of the names of a kustomization. */
bool flux_has_kustomization(struct load_context *context, const struct loader *loader,
			    struct str folder);

/*
 * Appends the manifests in and below the loader's folder, depth first. A folder with a
 * kustomization is one entry. Entries start with "./", and get the position `named_at`.
 */
bool flux_scan_manifests(struct load_context *context, const struct loader *loader,
			 struct pos named_at, struct located_list *entries);

#endif
