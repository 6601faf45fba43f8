/* Editing `images` and `replicas`. Each list ends up sorted, with one entry for each name. */
#ifndef KUSTC_TOOLS_EDIT_OVERRIDES_H
#define KUSTC_TOOLS_EDIT_OVERRIDES_H

#include "tools/edit/editor.h"

/* An argument is [NAME=]IMAGE[:TAG][@DIGEST], where `*` keeps a part of the old entry. */
bool edit_set_images(struct editor *editor, const struct located_list *arguments);

/* An argument is NAME=COUNT. */
bool edit_set_replicas(struct editor *editor, const struct located_list *arguments);

#endif
