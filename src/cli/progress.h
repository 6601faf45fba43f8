/* A line on the terminal that counts the roots done, once a run has taken a while. */
#ifndef KUSTC_CLI_PROGRESS_H
#define KUSTC_CLI_PROGRESS_H

#include "tools/repo/root_jobs.h"

/* root_jobs_run, with that line if stderr is a terminal. It is wiped at the end. */
struct root_outcomes run_with_progress(struct root_jobs jobs, struct diag *diag);

#endif
