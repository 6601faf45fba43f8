/* Finds the known names that are one slip of the hand away from another, without a scan of all. */
#ifndef KUSTC_TOOLS_MISTAKES_TYPOS_H
#define KUSTC_TOOLS_MISTAKES_TYPOS_H

#include "base/core/map.h"

enum typo {
	TYPO_NONE, /* as between `db-1` and `db-2`, or `zone-a` and `zone-b` */
	TYPO_POSSIBLE, /* both may be meant, as `app-secret` and `app-secrets`, or `dev` and `dex`
			*/
	TYPO_CERTAIN,
};

/* A slip is wrong letter case, or one character added, dropped, replaced or swapped. */
enum typo typo_between(struct str a, struct str b);

/* A zeroed index is empty. It borrows the names. */
struct typo_index {
	struct map known, by_remainder;
};

void typo_index_add(struct arena *arena, struct typo_index *index, struct str name);

/* The names for which typo_between is not TYPO_NONE. One may be listed twice. */
struct str_list typo_index_find(struct arena *arena, const struct typo_index *index,
				struct str name);

#endif
