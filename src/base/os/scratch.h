/*
 * Tracks what must not outlive the process: temporary folders, and the child processes that work in
 * them. If the process ends early, the children are stopped and the folders removed. Any thread
 * may use a scratch. It touches the disk only when a folder is first asked for.
 */
#ifndef KUSTC_BASE_OS_SCRATCH_H
#define KUSTC_BASE_OS_SCRATCH_H

#include <sys/types.h>

#include "base/diag/diag.h"

struct scratch;

struct scratch *scratch_new(void);

/* Removes the folders and frees `scratch`. */
void scratch_free(struct scratch *scratch);

/* $TMPDIR, or /tmp. */
const char *scratch_parent_folder(void);

/* Makes an empty, private folder under $TMPDIR. `*path` is its real path, in `arena`. */
bool scratch_folder(struct scratch *scratch, struct arena *arena, struct diag *diag, struct pos pos,
		    struct str *path);

/*
 * For subprocess.c. `scratch` may be NULL. A child is started between the first two calls, so that
 * a signal neither misses it nor lets another thread start more. It is forgotten before it is
 * reaped. For one that did not start, `child` is 0.
 */
void scratch_expect_child(struct scratch *scratch);
void scratch_watch_child(struct scratch *scratch, pid_t child);
void scratch_forget_child(struct scratch *scratch, pid_t child);

/* Removes a file or a whole folder, without following links. Async-signal-safe on Linux. */
bool remove_tree(const char *path);

#endif
