/* How the roots of a folder differ between a git revision and the work tree. */
#ifndef KUSTC_TOOLS_DIFF_ROOT_DIFF_H
#define KUSTC_TOOLS_DIFF_ROOT_DIFF_H

#include "base/core/map.h"
#include "kustomize/render/build.h"
#include "tools/diff/resource_diff.h"
#include "tools/gitops/deployments.h"

enum root_change {
	ROOT_ADDED,
	ROOT_REMOVED,
	ROOT_CHANGED,
	ROOT_BROKEN, /* it does not build now, and has no resources */
	ROOT_REPAIRED, /* it did not build at the revision, so each resource counts as added */
};

struct root_diff {
	enum root_change change;
	struct resource_diffs resources;
	struct str error, earlier_error; /* as text for people; "" where it built */
};

/* The folder at the revision, or in the work tree. */
struct diff_side {
	struct root_tree tree;
	struct builder *builder;
	struct deployments *deployments; /* if set, these are its roots */
	struct map present; /* its roots by name, without regard to --leaves */
};

struct comparison {
	struct diff_side before, after;
	struct git_revision *revision; /* the revision that `before` reads */
	struct builder *copy_builder; /* for a copy of the revision; NULL unless plugins may run */
	struct changes *changes; /* since `revision` */
	struct changes *filter; /* may be NULL; a root that these do not affect is left out */
	bool show_secrets;
};

/* Fills in each side's `present`, and sets `roots` to those that either side selects. */
bool comparison_find_roots(struct comparison *comparison, const struct root_selectors *selectors,
			   struct pool *pool, struct diag *diag, struct root_list *roots);

/*
 * The job for root_jobs_run, with the comparison as its context. It skips a root that has not
 * changed and fails one that is broken. Its result is a `struct root_diff`.
 */
enum root_status comparison_diff_root(void *context, struct root_job *job);

#endif
