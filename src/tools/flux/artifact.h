/* A folder as source-controller hands it to the other controllers: without what it ignores. */
#ifndef KUSTC_TOOLS_FLUX_ARTIFACT_H
#define KUSTC_TOOLS_FLUX_ARTIFACT_H

#include "kustomize/load/loader.h"

struct flux_artifact;

/*
 * `top` is a real folder of `fs`, and `ignore` is the source's `spec.ignore`, or "". The context's
 * arena owns the result, and its log gets the top's `.sourceignore`. Those further down are found
 * as builds come to them, and go into the logs of those builds. NULL after an error.
 */
struct flux_artifact *flux_artifact_open(struct load_context *context, struct fs *fs,
					 struct str top, struct located ignore);
void flux_artifact_close(struct flux_artifact *artifact);

/* A view (io/fs/view.h) that lasts until the artifact is closed. */
struct fs *flux_artifact_fs(const struct flux_artifact *artifact);

#endif
