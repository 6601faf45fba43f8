/* What is judged together: one leaf root, or all the deployments of one cluster. */
#ifndef KUSTC_TOOLS_REVIEW_SCOPE_H
#define KUSTC_TOOLS_REVIEW_SCOPE_H

#include "base/diag/diag_store.h"
#include "tools/review/review.h"

/* The names of one root on both sides. They differ if it has moved, and one may be "". */
struct root_match {
	struct str before, after;
};

struct root_matches {
	ARRAY_MEMBERS(struct root_match);
};

/* One resource's change in one root. */
struct keyed_change {
	struct str key; /* see change_key.h */
	struct str root, origin; /* the second as in `struct diag_subject` */
	struct resource_diff
		diff; /* it has lines, or a summary, only if it may be the first of its key */
	struct str_list summary;
};

/* A change to a CRD can concern the scopes that it leaves as they are, and they can concern it. */
enum scope_task {
	TASK_REVIEW, /* if it is affected */
	TASK_CHECK, /* it has resources whose CRD has changed */
	TASK_LEND_CRDS,
};

struct scope {
	struct str name;
	bool is_cluster;
	struct root_matches matches;
	enum scope_task task;

	/* The rest is filled in by scope_run. */
	bool is_checked, has_repaired, has_added;
	struct map
		repaired_files; /* in a cluster, the set of files that repaired deployments read */
	struct reviewed_roots roots;
	ARRAY_OF(struct keyed_change) changes;
	struct risks risks;
	struct image_changes images;
	struct diag earlier; /* what the earlier side reports */

	/* The API groups of its resources, of its CRDs, and of those CRDs that have changed. */
	struct str_list used_groups, defined_groups, changed_groups;
};

struct scopes {
	ARRAY_MEMBERS(struct scope);
	struct map moved_clusters; /* from an earlier name to the present one, a `struct str` */
};

/* Every deployment, and every leaf root that none of them reads. They live in the arena of `diag`.
 */
bool scopes_find(struct scopes *scopes, const struct review_request *request, struct diag *diag);

/* The present name of a cluster of the earlier side. */
struct str scopes_cluster_now(const struct scopes *scopes, struct str cluster);

/* The name that the report gives the root `name` of the folder. */
struct str leaf_root_name(struct arena *arena, const struct review_request *request,
			  struct str name);

/* What the jobs of a review share. Initialise the store, and zero the rest. */
struct scope_store {
	struct diag_store diagnostics; /* its lock and arena serve the map too */
	struct map first_by_key; /* the first scope, so far, that has a change with that key */
};

/* Does the scope's task. What the later side reports goes to the job's `diag`. */
void scope_run(struct scope *scope, const struct review_request *request, struct scope_store *store,
	       const struct root_job *job);

#endif
