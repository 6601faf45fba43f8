/* Finding what a new kustomization should list. See tools/edit/editor.h. */
#ifndef KUSTC_TOOLS_EDIT_DETECT_H
#define KUSTC_TOOLS_EDIT_DETECT_H

#include "tools/edit/editor.h"

/*
 * Appends to `resources` the files of the working directory that hold resources and are not listed
 * yet. If `recursive`, a subfolder is listed if it has a kustomization, and else searched.
 */
bool edit_detect_resources(struct editor *editor, bool recursive);

#endif
