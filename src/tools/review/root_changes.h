/* The resources that differ between the two versions of one root. */
#ifndef KUSTC_TOOLS_REVIEW_ROOT_CHANGES_H
#define KUSTC_TOOLS_REVIEW_ROOT_CHANGES_H

#include "tools/review/versions.h"

struct printed_pair {
	struct printed *earlier, *later; /* one may be NULL */
	struct resource *named; /* the later, unless there is none */
};

struct compared_root {
	struct root_versions versions;
	struct printed_list before, after; /* paired, and printed only where a diff needs it */
	ARRAY_OF(struct printed_pair) differing;
};

/* Fills in the rest from `versions`, which have been prepared. */
void root_compare(struct arena *arena, struct compared_root *root);

/* Adds to the scope's `changes`. Secrets must have been marked, and may be masked by this. */
void root_describe_changes(struct compared_root *root, struct scope *scope,
			   struct scope_store *store, const struct root_job *job,
			   bool show_secrets);

#endif
