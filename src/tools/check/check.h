/* The schema rules of `check`, applied to a finished build. The build itself judges intent. */
#ifndef KUSTC_TOOLS_CHECK_CHECK_H
#define KUSTC_TOOLS_CHECK_CHECK_H

#include "kube/resource/set.h"

/* What has been looked at. Zeroed is nothing. */
struct tally {
	size_t resources;
	struct str_list unchecked; /* "Kind (apiVersion)" for each resource with no schema */
};

struct check_options {
	struct str version; /* of the built-in schema; "" for the newest */
	bool is_base; /* other roots use this one, so it may leave gaps for them to fill */
};

/*
 * Adds the findings to `diag`, and counts in `tally`, whose texts live in `lasting`. The trees are
 * retyped in place. Fails if the resources could not be printed.
 */
bool check_resources(struct diag *diag, const struct resource_set *resources,
		     struct check_options options, struct arena *lasting, struct tally *tally);

#endif
