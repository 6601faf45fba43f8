/* Telling the findings that a change adds from those that were there before. */
#ifndef KUSTC_TOOLS_REVIEW_MATCHING_H
#define KUSTC_TOOLS_REVIEW_MATCHING_H

#include "tools/review/scope.h"

/*
 * Sets the review's `added`, `roots_of_added` and counts. Apart from the matches of entries, every
 * diagnostic of both sides has a subject.
 */
void findings_match(struct review *review, const struct review_request *request,
		    const struct scopes *scopes, const struct diag *earlier,
		    const struct diag *later);

#endif
