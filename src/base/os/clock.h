/* A monotonic clock, for measuring how long something takes. */
#ifndef KUSTC_BASE_OS_CLOCK_H
#define KUSTC_BASE_OS_CLOCK_H

#include <stdint.h>
#include <time.h>

/* Milliseconds since an arbitrary moment. */
static inline int64_t clock_ms(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

#endif
