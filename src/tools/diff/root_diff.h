/* How the roots of a folder differ between a git revision and the work tree. */
#ifndef KUSTC_TOOLS_DIFF_ROOT_DIFF_H
#define KUSTC_TOOLS_DIFF_ROOT_DIFF_H

#include "tools/diff/comparison.h"
#include "tools/diff/resource_diff.h"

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

/*
 * The job for root_jobs_run, with the comparison as its context. It skips a root that has not
 * changed and fails one that is broken. Its result is a `struct root_diff`.
 */
enum root_status comparison_diff_root(void *context, struct root_job *job);

#endif
