#include "base/os/pool.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "base/core/memory.h"
#include "base/os/cores.h"
#include "base/os/process.h"

enum {
	START_COST = 32 << 10, /* below this, starting threads takes longer than they save */
	MOST_THREADS = 64,
	RUNS_PER_THREAD = 4, /* a run is a quarter of one thread's share of the items left */
	ADDRESS_SPACE_PER_THREAD = 256 << 20, /* its stack, and the heap that malloc reserves */
};

/* Consecutive items of a loop, done by one thread. */
struct run {
	struct run *next;
	size_t start, end;
	struct arena arena, diag_arena; /* empty if the loop's owner did the run */
	struct diag diag;
	bool failed;
};

/* Lives on the stack of its owner, the thread that called pool_each. */
struct loop {
	pool_task *task;
	void *context;
	const struct entry_chain *chain;
	const struct loop *outer; /* the loop whose task started this one */
	size_t depth, count;
	atomic_size_t needed; /* items from this index on are skipped: an earlier one failed */

	/* The pool's lock guards the rest, once there are threads. */
	struct loop *next_open;
	size_t claimed;
	size_t unfinished_runs;
	struct run *runs, **runs_end; /* in the order of their items */
};

struct pool {
	unsigned jobs;
	size_t announced; /* the sum of the costs; counting stops at START_COST */
	bool threaded; /* while false, only one thread uses the pool, and it takes no lock */
	pthread_t workers[MOST_THREADS];

	pthread_mutex_t lock;
	pthread_cond_t workers_wake, owners_wake;
	unsigned worker_count;
	struct loop *open; /* the loops with unclaimed items, newest first */
	bool closing;
};

/* The loop of the item that this thread is working on. */
static _Thread_local const struct loop *current_loop;

static bool has_items(const struct loop *loop)
{
	return loop->claimed < loop->count;
}

/* Takes the loop off the open list, so that no more of its items are claimed. */
static void close_loop(struct pool *pool, struct loop *loop)
{
	struct loop **link = &pool->open;

	while (*link && *link != loop)
		link = &(*link)->next_open;
	if (*link)
		*link = loop->next_open;
	loop->claimed = loop->count;
}

static void stop_after(struct pool *pool, struct loop *loop, size_t failed_index)
{
	if (failed_index < loop->needed)
		loop->needed = failed_index + 1;
	close_loop(pool, loop);
}

static bool is_inside(const struct loop *loop, const struct loop *ancestor)
{
	while (loop->depth > ancestor->depth)
		loop = loop->outer;
	return loop == ancestor;
}

/* Prefers outer loops: their items are the largest, so threads claim work less often. */
static struct loop *outermost_open(const struct pool *pool, const struct loop *within)
{
	struct loop *best = NULL;

	for (struct loop *loop = pool->open; loop; loop = loop->next_open)
		if ((!best || loop->depth <= best->depth) && (!within || is_inside(loop, within)))
			best = loop;
	return best;
}

static struct run *claim_run(struct pool *pool, struct loop *loop)
{
	struct run *run = must_calloc(1, sizeof(*run));
	size_t share = (loop->count - loop->claimed) / (RUNS_PER_THREAD * (pool->worker_count + 1));

	run->start = loop->claimed;
	run->end = loop->claimed += share ? share : 1;
	run->diag.chain = loop->chain;
	*loop->runs_end = run;
	loop->runs_end = &run->next;
	loop->unfinished_runs++;
	if (!has_items(loop))
		close_loop(pool, loop);
	if (pool->open)
		pthread_cond_signal(&pool->workers_wake);
	return run;
}

/* Does one run. The lock is held on entry and on return. Only the loop's owner passes arenas. */
static void do_run(struct pool *pool, struct loop *loop, struct arena *arena,
		   struct arena *diag_arena)
{
	struct run *run = claim_run(pool, loop);
	const struct loop *interrupted = current_loop;
	size_t index = run->start;

	pthread_mutex_unlock(&pool->lock);
	current_loop = loop;
	run->diag.arena = diag_arena ? diag_arena : &run->diag_arena;
	for (; index < run->end && index < loop->needed && !run->failed; index++)
		run->failed =
			!loop->task(loop->context, index, arena ? arena : &run->arena, &run->diag);
	current_loop = interrupted;
	pthread_mutex_lock(&pool->lock);

	if (run->failed)
		stop_after(pool, loop, index - 1);
	if (!--loop->unfinished_runs && !has_items(loop) && !arena)
		pthread_cond_broadcast(&pool->owners_wake);
}

static void *work(void *argument)
{
	struct pool *pool = argument;

	pthread_mutex_lock(&pool->lock);
	while (!pool->closing) {
		struct loop *loop = outermost_open(pool, NULL);

		if (loop)
			do_run(pool, loop, NULL, NULL);
		else
			pthread_cond_wait(&pool->workers_wake, &pool->lock);
	}
	pthread_mutex_unlock(&pool->lock);
	return NULL;
}

/* Under `ulimit -v`, idle reservations of many threads would use up what the build needs. */
static unsigned affordable_threads(unsigned wanted)
{
	struct rlimit limit;

	if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur / ADDRESS_SPACE_PER_THREAD < wanted)
		wanted = (unsigned)(limit.rlim_cur / ADDRESS_SPACE_PER_THREAD);
	return wanted < MOST_THREADS ? wanted : MOST_THREADS;
}

static void start_workers(struct pool *pool)
{
	unsigned threads = affordable_threads(pool->jobs ? pool->jobs : cores_usable());
	pthread_attr_t attributes;

	if (threads < 2 || pthread_attr_init(&attributes) != 0)
		return;
	pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
	pool->threaded = true;
	pthread_mutex_lock(&pool->lock);
	while (pool->worker_count + 1 < threads &&
	       pthread_create(&pool->workers[pool->worker_count], &attributes, work, pool) == 0)
		cores_keep_off_current(pool->workers[pool->worker_count++], threads);
	pthread_mutex_unlock(&pool->lock);
	pthread_attr_destroy(&attributes);
}

struct pool *pool_new(unsigned jobs)
{
	struct pool *pool = must_malloc(sizeof(*pool));

	*pool = (struct pool){.jobs = jobs,
			      .lock = PTHREAD_MUTEX_INITIALIZER,
			      .workers_wake = PTHREAD_COND_INITIALIZER,
			      .owners_wake = PTHREAD_COND_INITIALIZER};
	return pool;
}

bool pool_has_threads(const struct pool *pool)
{
	return pool && pool->threaded;
}

void pool_free(struct pool *pool)
{
	if (pool_has_threads(pool)) {
		pthread_mutex_lock(&pool->lock);
		pool->closing = true;
		pthread_cond_broadcast(&pool->workers_wake);
		pthread_mutex_unlock(&pool->lock);
		for (unsigned i = 0; i < pool->worker_count; i++)
			pthread_join(pool->workers[i], NULL);
		pthread_cond_destroy(&pool->workers_wake);
		pthread_cond_destroy(&pool->owners_wake);
		pthread_mutex_destroy(&pool->lock);
	}
	free(pool);
}

void pool_announce(struct pool *pool, size_t cost)
{
	if (!pool || pool->announced >= START_COST)
		return;
	pool->announced += cost < START_COST ? cost : START_COST;
	if (pool->announced >= START_COST)
		start_workers(pool);
}

/* Inlining makes gcc 14 warn of a dangling pointer: it cannot see close_loop unlink the loop. */
__attribute__((noinline)) static void open_loop(struct pool *pool, struct loop *loop)
{
	if (pool->threaded)
		pthread_mutex_lock(&pool->lock);
	loop->next_open = pool->open;
	pool->open = loop;
	if (pool->threaded) {
		pthread_cond_broadcast(&pool->owners_wake);
		pthread_mutex_unlock(&pool->lock);
	}
}

/* Runs items on this thread until a task makes the threads start. False if an item failed. */
static bool run_alone(struct pool *pool, struct loop *loop, struct arena *arena, struct diag *diag)
{
	bool ok = true;

	current_loop = loop;
	while (ok && !pool->threaded && has_items(loop)) {
		size_t index = loop->claimed++;

		if (!has_items(loop))
			close_loop(pool, loop);
		ok = loop->task(loop->context, index, arena, diag);
	}
	current_loop = loop->outer;
	return ok;
}

/*
 * The owner helps only inside its own loop. An unrelated item could keep it long after the loop
 * ends, deepen its stack without bound, or wait for something that its caller has yet to finish.
 */
static void run_together(struct pool *pool, struct loop *loop, struct arena *arena,
			 struct diag *diag)
{
	while (has_items(loop))
		do_run(pool, loop, arena, diag->arena);
	while (loop->unfinished_runs) {
		struct loop *inner = outermost_open(pool, loop);

		if (inner)
			do_run(pool, inner, NULL, NULL);
		else
			pthread_cond_wait(&pool->owners_wake, &pool->lock);
	}
}

/* `ok` says whether the items before the first run succeeded. */
static bool gather_runs(struct run *runs, bool ok, struct arena *arena, struct diag *diag)
{
	while (runs) {
		struct run *run = runs;

		arena_adopt(arena, &run->arena);
		arena_adopt(diag->arena, &run->diag_arena);
		if (ok)
			diag_take(diag, &run->diag);
		ok = ok && !run->failed;
		runs = run->next;
		free(run);
	}
	return ok;
}

bool pool_each(struct pool *pool, size_t count, pool_task *task, void *context, struct arena *arena,
	       struct diag *diag)
{
	if (!pool || count < 2) {
		for (size_t index = 0; index < count; index++)
			if (!task(context, index, arena, diag))
				return false;
		return true;
	}

	struct loop loop = {.task = task,
			    .context = context,
			    .chain = diag->chain,
			    .outer = current_loop,
			    .depth = current_loop ? current_loop->depth + 1 : 0,
			    .count = count,
			    .needed = count,
			    .runs_end = &loop.runs};

	open_loop(pool, &loop);

	bool ok = run_alone(pool, &loop, arena, diag);

	if (!pool->threaded) {
		if (has_items(&loop))
			close_loop(pool, &loop);
		return ok;
	}
	pthread_mutex_lock(&pool->lock);
	if (!ok)
		stop_after(pool, &loop, 0);
	run_together(pool, &loop, arena, diag);
	pthread_mutex_unlock(&pool->lock);
	return gather_runs(loop.runs, ok, arena, diag);
}
