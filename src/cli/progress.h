/* A line on the terminal that counts the roots done, once a run has taken a while. */
#ifndef KUSTC_CLI_PROGRESS_H
#define KUSTC_CLI_PROGRESS_H

#include "tools/repo/root_jobs.h"

/* Calls root_jobs_run, showing that line if stderr is a terminal. The line is erased at the end. */
struct root_outcomes run_with_progress(struct root_jobs jobs, struct diag *diag);

#endif
