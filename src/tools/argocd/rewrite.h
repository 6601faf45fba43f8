/*
 * Argo CD saves the kustomization after each edit, and the next edit reads it again. That is
 * usually without effect, but `kustomize edit` moves comments, and one can land in a string.
 */
#ifndef KUSTC_TOOLS_ARGOCD_REWRITE_H
#define KUSTC_TOOLS_ARGOCD_REWRITE_H

#include "kustomize/config/kustomization.h"

/*
 * Both give `kustomization` the saved text as its source, in the arena of `diag`. Its settings keep
 * their positions unless that text means something else.
 */

/* As `kustomize edit` saves it. A change of meaning gets a warning at `cause`. */
bool rewrite_as_edit(struct diag *diag, struct kustomization *kustomization, struct pos cause);

/* As Argo CD saves it after adding patches: sorted, and without comments. */
bool rewrite_sorted(struct diag *diag, struct kustomization *kustomization);

#endif
