/* A list of names that is searched for many misspelt ones, without comparing each with each. */
#ifndef KUSTC_BASE_DIAG_KNOWN_NAMES_H
#define KUSTC_BASE_DIAG_KNOWN_NAMES_H

#include "base/core/map.h"
#include "base/core/prefix_tree.h"
#include "base/diag/nearest.h"

/* A zeroed list is empty. It lives in an arena and borrows its names. */
struct known_names {
	ARRAY_MEMBERS(struct known_name *);
	struct map seen;
	struct prefix_tree tree;
	size_t effort; /* spent on searches of the whole list */
};

/* Does nothing if the name is there already. */
void known_names_add(struct arena *arena, struct known_names *names, struct str name);

/* Whether a name may be suggested. It is asked only about names that are close. */
typedef bool name_filter(const void *context, struct str name);

/*
 * Returns what nearest_name gives for the names that pass `filter`, in the order of adding. A name
 * that is several edits away takes a search of the whole list. So that the cost stays linear, a
 * long list stops looking for those after some thousands of searches, or fewer if it is very long.
 */
struct str known_names_nearest(struct arena *arena, struct known_names *names, struct str wanted,
			       name_filter *filter, const void *context);

#endif
