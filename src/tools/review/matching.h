/* Telling the findings that a change adds from those that were there before. */
#ifndef KUSTC_TOOLS_REVIEW_MATCHING_H
#define KUSTC_TOOLS_REVIEW_MATCHING_H

#include "tools/review/scope.h"

/*
 * Sets the review's `added`, `roots_of_added` and counts. The diagnostics of `later` that have no
 * subject come from the builds of roots that were not checked.
 */
void findings_match(struct review *review, const struct review_request *request,
		    const struct scopes *scopes, const struct diag *earlier,
		    const struct diag *later);

#endif
