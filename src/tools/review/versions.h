/* Both versions of one root of a review, and what has become of it. */
#ifndef KUSTC_TOOLS_REVIEW_VERSIONS_H
#define KUSTC_TOOLS_REVIEW_VERSIONS_H

#include "tools/review/scope.h"

struct side_version {
	enum root_status status; /* ROOT_SKIPPED if this side has no such root */
	struct resource_set resources;
	struct diag diag;
	unsigned needs;
};

/* It lives in the arena of a job, apart from the texts of `root`. */
struct root_versions {
	struct reviewed_root root;
	struct side_version before, after; /* the same, if the root is not affected */
	const struct deployment
		*deployment; /* the later, if there are both; NULL for a leaf root */
	bool is_reported; /* or else it is only a part of its cluster */
};

struct root_versions versions_of_leaf(const struct review_request *request,
				      const struct root_job *job, struct root_match match);

/* The resources are those of the renderings, until versions_prepare has copied them. */
struct root_versions versions_of_deployment(const struct review_request *request,
					    const struct root_job *job, struct root_match match);

/* Gives the scalars their printed types. A version that cannot be printed counts as failed. */
void versions_prepare(struct root_versions *versions, const struct root_job *job);

#endif
