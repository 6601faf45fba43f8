#include "cli/progress.h"

#include <unistd.h>

#include "base/os/clock.h"
#include "cli/console.h"

#define WIPE_LINE "\r\x1b[K"

enum { FIRST_DELAY_MS = 500, REDRAW_MS = 100 };

struct progress {
	int64_t next_ms; /* when to draw the line again */
	bool is_shown;
};

static void draw(void *context, size_t done, size_t total)
{
	struct progress *progress = context;
	struct buf line = {0};
	int64_t now = clock_ms();

	if (now < progress->next_ms)
		return;
	*progress = (struct progress){now + REDRAW_MS, true};
	buf_printf(&line, WIPE_LINE "building: %zu of %zu", done, total);
	console_finish_stderr(&line);
}

struct root_outcomes run_with_progress(struct root_jobs jobs, struct diag *diag)
{
	struct progress progress = {clock_ms() + FIRST_DELAY_MS};

	if (console_is_capable(STDERR_FILENO))
		jobs.progress = (struct job_progress){draw, &progress};

	struct root_outcomes outcomes = root_jobs_run(&jobs, diag);

	if (progress.is_shown)
		console_write_stderr(STR(WIPE_LINE));
	return outcomes;
}
