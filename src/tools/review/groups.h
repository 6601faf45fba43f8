/* Showing once what many roots share. */
#ifndef KUSTC_TOOLS_REVIEW_GROUPS_H
#define KUSTC_TOOLS_REVIEW_GROUPS_H

#include "tools/review/scope.h"

/* Sets the review's `changes`, `risks` and `images`. */
void groups_fill(struct arena *arena, struct review *review, const struct scopes *scopes);

/* "Kind namespace/name". */
struct str diff_resource_name(struct arena *arena, const struct resource_diff *diff);

#endif
