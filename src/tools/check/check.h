/* The schema rules of `check`, applied to a finished build. The build itself runs the lints. */
#ifndef KUSTC_TOOLS_CHECK_CHECK_H
#define KUSTC_TOOLS_CHECK_CHECK_H

#include "kube/resource/set.h"

/* How many resources were seen, and which of them could not be checked. It starts zeroed. */
struct coverage {
	size_t resources;
	struct str_list unchecked; /* "Kind (apiVersion)" for each resource with no schema */
};

struct check_options {
	struct str version; /* of the built-in schema; "" for the newest */
	bool is_base; /* other roots use this one, so it may leave fields for them to fill in */
};

/*
 * Adds the findings to `diag` and the counts to `coverage`, whose texts live in `lasting`. The
 * scalars of the trees get their printed types. Fails if the resources cannot be printed.
 */
bool check_resources(struct diag *diag, const struct resource_set *resources,
		     struct check_options options, struct arena *lasting,
		     struct coverage *coverage);

#endif
