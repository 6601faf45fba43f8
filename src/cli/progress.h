/* A line on the terminal that counts the roots done, once a run has taken a while. */
#ifndef KUSTC_CLI_PROGRESS_H
#define KUSTC_CLI_PROGRESS_H

#include "tools/repo/root_jobs.h"

/* sweep_run, with that line if stderr is a terminal. It is wiped at the end. */
struct root_outcomes sweep_with_progress(struct sweep sweep, struct diag *diag);

#endif
