/* How many threads can usefully run at once. Each call asks the system afresh. */
#ifndef KUSTC_BASE_OS_CORES_H
#define KUSTC_BASE_OS_CORES_H

#include <pthread.h>

/* The cores that affinity and the CPU quota allow; at least 1. */
unsigned cores_usable(void);

/*
 * The tightest CPU quota of this process's cgroup and its ancestors, in cores rounded up, or
 * UINT_MAX without one. /proc and /sys are looked for under `root`, which is "" on a real system.
 */
unsigned cores_in_quota(const char *root);

/*
 * Keeps `thread` off the caller's core, if the system can and has a core for each of `threads`. In
 * a virtual machine the scheduler mistakes an idle core for a busy one, and often queues a thread
 * behind the one that woke it for milliseconds.
 */
void cores_keep_off_current(pthread_t thread, unsigned threads);

#endif
