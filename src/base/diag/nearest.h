/* The known name that a misspelt one most likely meant, for "did you mean". */
#ifndef KUSTC_BASE_DIAG_NEAREST_H
#define KUSTC_BASE_DIAG_NEAREST_H

#include "base/core/str.h"

enum {
	NEAREST_LONGEST_NAME =
		255, /* longer ones are not typed by hand, and the cost is quadratic */
	NEAREST_MOST_EDITS = 4,
};

/* Set `wanted`, zero the rest, and offer each known name in turn. */
struct nearest {
	struct str wanted;
	struct str best; /* borrowed; "" while no name has been close enough to suggest */
	size_t distance;
};

/*
 * Distance counts characters added, dropped, replaced or swapped with a neighbour, and ignores
 * ASCII case. Of equally close names the first is kept.
 */
void nearest_offer(struct nearest *nearest, struct str name);

/* Returns the closest of `names`, or "" if none is close enough. */
struct str nearest_name(struct str wanted, const struct str_list *names);

#endif
