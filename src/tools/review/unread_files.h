/* The changed manifests that a review has not looked at, since no root reads them. */
#ifndef KUSTC_TOOLS_REVIEW_UNREAD_FILES_H
#define KUSTC_TOOLS_REVIEW_UNREAD_FILES_H

#include "tools/review/review.h"

/* Call this after all roots. `changed` has real paths, and the result has names from the top. */
struct str_list unread_files_find(struct arena *arena, const struct review_request *request,
				  const struct str_list *changed);

#endif
