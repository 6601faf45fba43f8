/* A folder in the work tree and at a git revision, and building a root on either side. */
#ifndef KUSTC_TOOLS_DIFF_COMPARISON_H
#define KUSTC_TOOLS_DIFF_COMPARISON_H

#include "base/core/map.h"
#include "tools/gitops/deployments.h"

struct diff_side {
	struct root_tree tree; /* `fs` is NULL if the folder does not exist on this side */
	struct builder *builder;
	struct deployments *deployments; /* NULL unless they are compared */
	struct map present; /* its roots by name, without regard to --leaves */
	struct build_plan *plan; /* of the selected roots */
};

struct comparison {
	struct diff_side before, after;
	struct git_revision *revision; /* the revision that `before` reads */
	struct builder *copy_builder; /* for a copy of the revision; NULL unless plugins may run */
	struct changes *changes; /* since `revision` */
	struct changes *filter; /* may be NULL; a root that these do not affect is left out */
	bool has_same_graph; /* it is known that root_graph_is_same */
	bool show_secrets;
};

/* Fills in each side's `present`, and sets `roots` to those that either side selects. */
bool comparison_find_roots(struct comparison *comparison, const struct root_selectors *selectors,
			   struct pool *pool, struct diag *diag, struct root_list *roots);

/* The deployments that either side selects. */
struct root_list comparison_find_deployments(const struct comparison *comparison,
					     struct arena *arena);

/* One root, built on one side. The status is ROOT_SKIPPED if that side has no such root. */
struct root_version {
	enum root_status status;
	struct resource_set resources;
	struct load_log log;
	struct str copy; /* the temporary folder that it was built in, if any */
};

/* Each builds in the job's arena, and reports to its `diag`. */
struct root_version comparison_build_before(const struct comparison *comparison,
					    const struct root_job *job, struct str name);
struct root_version comparison_build_after(const struct comparison *comparison,
					   const struct root_job *job, struct str name);

#endif
