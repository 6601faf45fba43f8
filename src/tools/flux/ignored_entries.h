/*
 * How the Flux CLI applies ignore patterns. It has no artifact, so it only drops entries from the
 * top kustomization, and a kustomization further down still reads what is ignored.
 */
#ifndef KUSTC_TOOLS_FLUX_IGNORED_ENTRIES_H
#define KUSTC_TOOLS_FLUX_IGNORED_ENTRIES_H

#include "tools/flux/top_file.h"

/*
 * Drops the ignored files among the `entries` of a scan. If no user has a pattern, the CLI keeps
 * them for now, and each must hold resources.
 */
bool flux_skip_ignored_manifests(const struct top_file_request *request,
				 struct located_list *entries);

/* Drops what is ignored from `resources`, `components` and `crds`. Even that must exist. */
bool flux_drop_ignored_entries(const struct top_file_request *request, struct kustomization *top);

#endif
