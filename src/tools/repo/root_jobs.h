/*
 * Runs a job for each of many roots, on all threads. Unlike in pool_each, a failure does not stop
 * the other jobs, and a job's memory is reused for the next.
 */
#ifndef KUSTC_TOOLS_REPO_ROOT_JOBS_H
#define KUSTC_TOOLS_REPO_ROOT_JOBS_H

#include "base/os/pool.h"
#include "kustomize/render/prefetch.h"

/* What a job works with. None of these pointers outlasts the job. */
struct root_job {
	const struct root *root;
	struct arena *arena; /* emptied after the job */
	struct arena *lasting; /* for `result` and whatever else must outlive the job */
	struct diag *diag; /* copied after the job, with the texts that it points into */
	struct pool *pool; /* NULL while there are enough other roots to keep the threads busy */
	struct build_plan *plan;
	void *result; /* the job may set this */
};

enum root_status {
	ROOT_DONE,
	ROOT_FAILED,
	ROOT_SKIPPED, /* it has no outcome, and its diagnostics are dropped */
};

struct root_outcome {
	struct str name;
	enum root_status status;
	void *result;
};

struct root_outcomes {
	ARRAY_MEMBERS(struct root_outcome);
	size_t failed;
};

/* `report`, unless it is NULL, is called after each job: on any thread, but one call at a time. */
struct job_progress {
	void (*report)(void *context, size_t done, size_t total);
	void *context;
};

struct root_jobs {
	struct root_list roots;
	enum root_status (*run)(void *context, struct root_job *job);
	void *context;
	struct pool *pool;
	struct job_progress progress;
	const struct builder *builder; /* optional: says that each job builds its root with this */
};

/* Outcomes and diagnostics come in the order of the roots. The arena of `diag` owns them. */
struct root_outcomes root_jobs_run(const struct root_jobs *jobs, struct diag *diag);

#endif
