/* Turning settings back into YAML as Go marshals them: keys sorted, empty fields left out. */
#ifndef KUSTC_TOOLS_EDIT_ENCODE_H
#define KUSTC_TOOLS_EDIT_ENCODE_H

#include "base/core/buf.h"
#include "kustomize/config/kustomization.h"

/* The tree lives in `arena` and borrows the strings of `kustomization`. */
struct node *encode_kustomization(struct arena *arena, const struct kustomization *kustomization);

/* Appends the encoded kustomization as one YAML document. */
bool print_kustomization(struct buf *out, struct diag *diag,
			 const struct kustomization *kustomization);

#endif
