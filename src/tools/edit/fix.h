/* Replacing deprecated fields. See tools/edit/editor.h. */
#ifndef KUSTC_TOOLS_EDIT_FIX_H
#define KUSTC_TOOLS_EDIT_FIX_H

#include "tools/edit/editor.h"

/* Moves `patchesJson6902` and `patchesStrategicMerge` to `patches`, `commonLabels` to `labels`. */
bool edit_fix_fields(struct editor *editor);

/* Turns `vars` into `replacements`, and each $(NAME) in a resource or patch into a placeholder. */
bool edit_fix_vars(struct editor *editor);

#endif
