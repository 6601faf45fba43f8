/*
 * Undoes unfinished work when the process is ended early, by a signal or by a failure that cannot
 * be returned. Any thread may use this. Signal handlers are installed on first use, and a signal
 * that is ignored, as under nohup, stays ignored.
 */
#ifndef KUSTC_BASE_OS_CLEANUP_H
#define KUSTC_BASE_OS_CLEANUP_H

#include "base/core/str.h"

struct cleanup;

/*
 * Each schedules a call for an early end, until the result is passed to cleanup_cancel. The newest
 * is called first. `undo` must be async-signal-safe. `path` is copied.
 */
struct cleanup *cleanup_add(void (*undo)(void *context), void *context);
struct cleanup *cleanup_add_path(bool (*remove)(const char *path), struct str path);

/* Frees `cleanup` without calling it. Accepts NULL. */
void cleanup_cancel(struct cleanup *cleanup);

/*
 * Between these two calls the process does not end early: a signal waits for the release. So they
 * go around a change and its cleanup_add, or around changes that belong together. The code between
 * them must not wait for another process or thread. They may nest.
 */
void cleanup_hold(void);
void cleanup_release(void);

/* Cleans up and exits with the failure status. Async-signal-safe. */
_Noreturn void cleanup_and_fail(void);

/* The failure status is 1 until this is called. */
void cleanup_set_failure_status(int status);

#endif
