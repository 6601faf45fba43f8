/* Recognising a root that has moved, so that it does not count as one removed and one added. */
#ifndef KUSTC_TOOLS_REVIEW_MOVES_H
#define KUSTC_TOOLS_REVIEW_MOVES_H

#include "tools/review/scope.h"

/*
 * Each joins a match that has only `before` to one that has only `after`, if most of their
 * resources have the same names. A deployment moves only within its cluster, or along with it.
 */
void moves_match_leaves(struct arena *arena, const struct review_request *request,
			struct root_matches *matches);
void moves_match_deployments(struct arena *arena, const struct review_request *request,
			     struct root_matches *matches);

#endif
