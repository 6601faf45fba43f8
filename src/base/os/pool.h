/*
 * Parallel loops. A pool starts its threads only once enough work has been announced, so a
 * small build starts none. Loops may nest. A NULL pool runs everything on the calling thread.
 */
#ifndef KUSTC_BASE_OS_POOL_H
#define KUSTC_BASE_OS_POOL_H

#include "base/diag/diag.h"

struct pool;

/* `jobs` counts the calling thread; 0 asks for one per usable core. The caller frees the pool. */
struct pool *pool_new(unsigned jobs);
void pool_free(struct pool *pool);

/*
 * Announces work that is done or still to come, in bytes of YAML or their equivalent in time. When
 * the sum passes a threshold, the threads start and join the loops that are already running.
 */
void pool_announce(struct pool *pool, size_t cost);

/* Whether the threads have started, so that splitting a job up can pay. */
bool pool_has_threads(const struct pool *pool);

/*
 * Does item `index` of a loop, allocating only in `arena` and reporting only to `diag`. What it
 * allocates outlives the call, but it must not keep the pointers `arena` and `diag` themselves.
 */
typedef bool pool_task(void *context, size_t index, struct arena *arena, struct diag *diag);

/*
 * Runs `task` for each index below `count`, and returns when all are done. The outcome is that
 * of a plain loop which stops at its first failure: `arena` owns what the tasks allocated, and
 * `diag` gets their diagnostics in order, up to the first that failed. Later items may have run.
 * While it waits, the calling thread helps only with loops that this loop's tasks started.
 */
bool pool_each(struct pool *pool, size_t count, pool_task *task, void *context, struct arena *arena,
	       struct diag *diag);

#endif
