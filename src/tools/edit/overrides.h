/* Editing `images` and `replicas`. Each ends up sorted, one entry to a name. See
 * tools/edit/editor.h. */
#ifndef KUSTC_TOOLS_EDIT_OVERRIDES_H
#define KUSTC_TOOLS_EDIT_OVERRIDES_H

#include "tools/edit/editor.h"

/* An argument is [NAME=]IMAGE[:TAG][@DIGEST], where `*` keeps a part of the old entry. */
bool edit_set_images(struct editor *editor, const struct str_list *arguments);

/* An argument is NAME=COUNT. */
bool edit_set_replicas(struct editor *editor, const struct str_list *arguments);

#endif
