/*
 * The text of an edited kustomization. Top-level fields stay in their order, each under the
 * comments that stood above or within it; their values are printed afresh. New fields come last.
 */
#ifndef KUSTC_TOOLS_EDIT_FILE_TEXT_H
#define KUSTC_TOOLS_EDIT_FILE_TEXT_H

#include "base/core/buf.h"
#include "kustomize/config/kustomization.h"

/* Appends the text that replaces `kustomization->source`. */
bool file_text_print(struct buf *out, struct diag *diag, const struct kustomization *kustomization);

/* Whether `file` decodes to `kustomization`. It reports nothing, and uses the arena of `diag`. */
bool file_text_means(const struct diag *diag, const struct source *file,
		     const struct kustomization *kustomization);

#endif
