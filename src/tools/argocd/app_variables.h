/* The variables ARGOCD_APP_*, which some options of a source may use. */
#ifndef KUSTC_TOOLS_ARGOCD_APP_VARIABLES_H
#define KUSTC_TOOLS_ARGOCD_APP_VARIABLES_H

#include "tools/argocd/argocd_root.h"

/*
 * Expands $NAME and ${NAME} in `text`. `$$` gives `$`, and an unknown name gives nothing. The
 * variables for the commit stay as written, or every two revisions would differ.
 */
struct str argocd_expand(struct arena *arena, const struct argocd_request *request,
			 struct str text);

#endif
