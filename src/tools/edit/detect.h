/* Finding what a new kustomization should list. See tools/edit/editor.h. */
#ifndef KUSTC_TOOLS_EDIT_DETECT_H
#define KUSTC_TOOLS_EDIT_DETECT_H

#include "tools/edit/editor.h"

/*
 * Appends to `resources` the files of the working directory that read as resources and are not
 * listed yet. If `recursive`, it enters folders too, or lists those that have a kustomization.
 */
bool edit_detect_resources(struct editor *editor, bool recursive);

#endif
