/* A source of the directory type: the manifests of a folder, as they are. */
#ifndef KUSTC_TOOLS_ARGOCD_DIRECTORY_SOURCE_H
#define KUSTC_TOOLS_ARGOCD_DIRECTORY_SOURCE_H

#include "tools/argocd/source_options.h"

/*
 * Chooses and reads the files, and gives the part a step for each that parses it. `loader` is that
 * of the source's folder, and `pos` is where the Application names it.
 */
bool directory_source_part(struct load_context *context, const struct loader *loader,
			   struct pos pos, const struct directory_options *options,
			   struct argocd_part *part);

#endif
