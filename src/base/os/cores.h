/* How many threads can usefully run at once. Each call asks the system afresh. */
#ifndef KUSTC_BASE_OS_CORES_H
#define KUSTC_BASE_OS_CORES_H

/* The cores that affinity and the CPU quota allow; at least 1. */
unsigned cores_usable(void);

/*
 * The tightest CPU quota of this process's cgroup and its ancestors, in cores rounded up, or
 * UINT_MAX without one. /proc and /sys are looked for under `root`, which is "" on a real system.
 */
unsigned cores_in_quota(const char *root);

#endif
