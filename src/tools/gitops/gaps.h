/* What the deployments leave out, so that nobody takes silence for coverage. */
#ifndef KUSTC_TOOLS_GITOPS_GAPS_H
#define KUSTC_TOOLS_GITOPS_GAPS_H

#include "base/core/buf.h"
#include "tools/gitops/deployments.h"
#include "yaml/write/json_tree.h"

struct skipped_source {
	struct str deployment, reason;
	bool is_partial; /* other sources of the deployment are rendered */
};

struct unexpanded_kind {
	const char *kind;
	size_t count;
};

/* A zeroed struct has no gaps. */
struct deployment_gaps {
	ARRAY_OF(struct skipped_source) skipped;
	ARRAY_OF(struct unexpanded_kind) unexpanded; /* objects that a controller makes more of */
	struct str_list unreached; /* files that declare deployments, and that none reads */
	struct str_list failed_elsewhere; /* outside the folder, but they may deploy from it */
	struct str_list variables; /* those that stayed as written */
};

/* Adds the gaps of the selected deployments. They live in `arena`, and borrow nothing. */
void deployment_gaps_add(struct arena *arena, struct deployment_gaps *gaps,
			 const struct deployments *deployments);

/* A line for people about each kind of gap. With `lists_all`, one for each skipped deployment. */
void deployment_gaps_text(struct buf *out, const struct deployment_gaps *gaps, bool lists_all);

/* Adds members to the map `summary`. */
void deployment_gaps_json(struct json summary, const struct deployment_gaps *gaps);

#endif
