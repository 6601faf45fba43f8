/* The text of an edited kustomization under --keep-layout: the old text, changed where it must. */
#ifndef KUSTC_TOOLS_EDIT_KEEP_LAYOUT_H
#define KUSTC_TOOLS_EDIT_KEEP_LAYOUT_H

#include "kustomize/config/kustomization.h"

/*
 * Sets `*text`, in the arena of `diag`, to a text that decodes to `edited`, or fails with an error.
 * It has the encoding of the old one. Warns of each comment that goes with a removed line.
 */
bool keep_layout_print(struct diag *diag, const struct kustomization *edited, struct str *text);

#endif
