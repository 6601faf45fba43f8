/* Editing `patches`. A target whose every part is empty counts as none. See tools/edit/editor.h. */
#ifndef KUSTC_TOOLS_EDIT_PATCHES_H
#define KUSTC_TOOLS_EDIT_PATCHES_H

#include "tools/edit/editor.h"

/* If there is nothing to add or remove, each gives a warning and leaves the file untouched. */
void edit_add_patch(struct editor *editor, struct patch_settings patch);
void edit_remove_patch(struct editor *editor, struct patch_settings patch);

#endif
