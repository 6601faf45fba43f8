#include "tools/repo/root_jobs.h"

#include "base/diag/diag_store.h"

enum {
	MAX_WORKERS = 64,
	FEW_ROOTS = 8, /* once only this many roots are left, each may use several threads */

	/* Neighbouring roots go to one thread, since they tend to share a base. */
	LONGEST_BATCH = 16,
	BATCHES_AHEAD = 32, /* a batch is 1/32 of the roots left, so the last ones are small */
};

struct job_result {
	struct root_outcome outcome;
	struct diag diag;
};

struct job_queue {
	const struct root_jobs *jobs;
	struct job_result *results;
	struct build_plan *plan;
	struct diag_store store;
	pthread_mutex_t lock;
	size_t claimed, done;
};

/* Claims the next range of roots for the calling thread. Returns false once none is left. */
static bool claim_batch(struct job_queue *queue, size_t *start, size_t *end)
{
	pthread_mutex_lock(&queue->lock);

	size_t left = queue->jobs->roots.count - queue->claimed;
	size_t size = (left + BATCHES_AHEAD - 1) / BATCHES_AHEAD;

	*start = queue->claimed;
	*end = queue->claimed += size < LONGEST_BATCH ? size : LONGEST_BATCH;
	pthread_mutex_unlock(&queue->lock);
	return left > 0;
}

static void report_progress(struct job_queue *queue)
{
	const struct root_jobs *jobs = queue->jobs;

	if (!jobs->progress.report)
		return;
	pthread_mutex_lock(&queue->lock);
	jobs->progress.report(jobs->progress.context, ++queue->done, jobs->roots.count);
	pthread_mutex_unlock(&queue->lock);
}

static void run_job(struct job_queue *queue, size_t index, struct arena *arena,
		    struct arena *lasting)
{
	const struct root_jobs *jobs = queue->jobs;
	struct job_result *result = &queue->results[index];
	struct diag diag = {.arena = arena};
	struct root_job job = {
		.root = &jobs->roots.items[index],
		.arena = arena,
		.lasting = lasting,
		.diag = &diag,
		.pool = jobs->roots.count - index <= FEW_ROOTS ? jobs->pool : NULL,
		.plan = queue->plan,
	};
	enum root_status status = jobs->run(jobs->context, &job);

	result->outcome = (struct root_outcome){job.root->name, status, job.result};
	if (status != ROOT_SKIPPED)
		result->diag = diag_store_copy(&queue->store, &diag);
	arena_reset(arena);
	report_progress(queue);
}

/* Takes batches until none is left. Workers beyond the number of threads find nothing to do. */
static bool run_worker(void *context, size_t worker, struct arena *lasting, struct diag *diag)
{
	struct arena arena = {0};
	size_t next, end;

	(void)worker;
	(void)diag;
	while (claim_batch(context, &next, &end))
		for (; next < end; next++)
			run_job(context, next, &arena, lasting);
	arena_release(&arena);
	return true;
}

struct root_outcomes root_jobs_run(const struct root_jobs *jobs, struct diag *diag)
{
	size_t count = jobs->roots.count;
	struct root_outcomes outcomes = {0};
	struct job_queue queue = {jobs, ARENA_NEW_ARRAY(diag->arena, struct job_result, count),
				  NULL, DIAG_STORE_INIT, PTHREAD_MUTEX_INITIALIZER};

	if (jobs->builder)
		queue.plan = build_plan_of_roots(diag->arena, jobs->builder, jobs->roots);

	/* Start the threads at once: even two small roots may each wait for helm or a remote. */
	if (count > 1)
		pool_announce(jobs->pool, SIZE_MAX);
	pool_each(jobs->pool, count > 1 ? MAX_WORKERS : 1, run_worker, &queue, diag->arena, diag);
	arena_adopt(diag->arena, &queue.store.arena);
	for (struct job_result *result = queue.results; result < queue.results + count; result++) {
		if (result->outcome.status == ROOT_SKIPPED)
			continue;
		ARRAY_PUSH(diag->arena, &outcomes, result->outcome);
		outcomes.failed += result->outcome.status == ROOT_FAILED;
		diag_take(diag, &result->diag);
	}
	return outcomes;
}
