/* What the rules of a Role allow, compared one permission at a time. */
#ifndef KUSTC_TOOLS_RISKS_PERMISSIONS_H
#define KUSTC_TOOLS_RISKS_PERMISSIONS_H

#include "yaml/tree/node.h"

/*
 * What `rules` allow and `earlier` do not, as in "get/list on `secrets`", with wildcards and
 * Secrets first. Either list may be NULL. The result lives in `arena`.
 */
struct str_list new_permissions(struct arena *arena, const struct node *earlier,
				const struct node *rules);

#endif
