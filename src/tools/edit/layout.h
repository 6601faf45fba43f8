/* The old names of tools/edit/file_text.h, which tests/fuzz/kustomization_fuzz.c still uses. */
#ifndef KUSTC_TOOLS_EDIT_LAYOUT_H
#define KUSTC_TOOLS_EDIT_LAYOUT_H

#include "tools/edit/file_text.h"

#define layout_kustomization file_text_print

#endif
