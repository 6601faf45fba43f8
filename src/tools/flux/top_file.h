/*
 * The kustomization that Flux builds for a Kustomization: the folder's own or a generated one, with
 * the spec merged in. Flux writes it into the folder, and kustc keeps it in memory.
 */
#ifndef KUSTC_TOOLS_FLUX_TOP_FILE_H
#define KUSTC_TOOLS_FLUX_TOP_FILE_H

#include "kustomize/config/kustomization.h"
#include "kustomize/load/loader.h"
#include "tools/flux/flux_kustomization.h"
#include "tools/flux/ignore_files.h"

struct top_file_request {
	struct load_context *context; /* its arena owns the result */
	const struct loader *loader; /* of the folder */
	const struct flux_kustomization *object;
	struct ignore_files
		*ignores; /* for the CLI, which drops entries; NULL for the controller */
};

/* NULL after an error. */
const struct kustomization *flux_top_file(const struct top_file_request *request);

#endif
