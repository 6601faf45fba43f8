#include "tools/repo/root_jobs.h"

#include "base/diag/diag_store.h"

enum {
	MOST_LANES = 64,
	FEW_ROOTS = 8, /* with no more left than this, a build may split itself up */

	/* Neighbours tend to share a base, which two threads would each have to build. */
	LONGEST_BATCH = 16,
	BATCHES_AHEAD = 32, /* so that batches shrink towards the end */
};

struct slot {
	struct root_outcome outcome;
	struct diag diag;
};

struct sweeping {
	const struct root_jobs *jobs;
	struct slot *slots;
	struct diag_store store;
	pthread_mutex_t lock;
	size_t claimed, done;
};

/* Sets the range of names to do next. False once none is left. */
static bool claim_batch(struct sweeping *sweeping, size_t *start, size_t *end)
{
	pthread_mutex_lock(&sweeping->lock);

	size_t left = sweeping->jobs->roots.count - sweeping->claimed;
	size_t size = (left + BATCHES_AHEAD - 1) / BATCHES_AHEAD;

	*start = sweeping->claimed;
	*end = sweeping->claimed += size < LONGEST_BATCH ? size : LONGEST_BATCH;
	pthread_mutex_unlock(&sweeping->lock);
	return left > 0;
}

static void report_progress(struct sweeping *sweeping)
{
	const struct root_jobs *jobs = sweeping->jobs;

	if (!jobs->progress.report)
		return;
	pthread_mutex_lock(&sweeping->lock);
	jobs->progress.report(jobs->progress.context, ++sweeping->done, jobs->roots.count);
	pthread_mutex_unlock(&sweeping->lock);
}

static void run_job(struct sweeping *sweeping, size_t index, struct arena *arena,
		    struct arena *lasting)
{
	const struct root_jobs *jobs = sweeping->jobs;
	struct slot *slot = &sweeping->slots[index];
	struct diag diag = {.arena = arena};
	struct root_job job = {
		.root = &jobs->roots.items[index],
		.arena = arena,
		.lasting = lasting,
		.diag = &diag,
		.pool = jobs->roots.count - index <= FEW_ROOTS ? jobs->pool : NULL,
	};
	enum root_status status = jobs->run(jobs->context, &job);

	slot->outcome = (struct root_outcome){job.root->name, status, job.result};
	if (status != ROOT_SKIPPED)
		slot->diag = diag_store_copy(&sweeping->store, &diag);
	arena_reset(arena);
	report_progress(sweeping);
}

/* One thread's share: it takes batches until there are none, so later lanes find nothing. */
static bool run_lane(void *context, size_t lane, struct arena *lasting, struct diag *diag)
{
	struct arena arena = {0};
	size_t next, end;

	(void)lane;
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
	struct sweeping sweeping = {jobs, ARENA_NEW_ARRAY(diag->arena, struct slot, count),
				    DIAG_STORE_INIT, PTHREAD_MUTEX_INITIALIZER};

	/* Even two small roots may each wait for helm or a remote. */
	if (count > 1)
		pool_announce(jobs->pool, SIZE_MAX);
	pool_each(jobs->pool, count > 1 ? MOST_LANES : 1, run_lane, &sweeping, diag->arena, diag);
	arena_adopt(diag->arena, &sweeping.store.arena);
	for (struct slot *slot = sweeping.slots; slot < sweeping.slots + count; slot++) {
		if (slot->outcome.status == ROOT_SKIPPED)
			continue;
		ARRAY_PUSH(diag->arena, &outcomes, slot->outcome);
		outcomes.failed += slot->outcome.status == ROOT_FAILED;
		diag_take(diag, &slot->diag);
	}
	return outcomes;
}
