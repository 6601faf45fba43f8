/* A source of the kustomize type. Argo CD edits the folder's kustomization, then builds it. */
#ifndef KUSTC_TOOLS_ARGOCD_KUSTOMIZE_SOURCE_H
#define KUSTC_TOOLS_ARGOCD_KUSTOMIZE_SOURCE_H

#include "tools/argocd/source_options.h"

/* Makes the edits in memory. `loader` is that of the source's folder. */
bool kustomize_source_root(struct load_context *context, const struct loader *loader,
			   const struct argocd_request *request,
			   const struct kustomize_options *options, struct root *root);

#endif
