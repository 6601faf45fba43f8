#include "cli/disk.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/core/memory.h"
#include "base/os/scratch.h"
#include "kustomize/load/remotes.h"

static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

/* This is the only mutable global. A signal handler has no other way to reach the scratch. */
static struct scratch *_Atomic current_scratch;

static void abandon_scratch(void)
{
	struct scratch *scratch = current_scratch;

	if (scratch)
		scratch_abandon(scratch);
}

static void end_by_signal(int signal_number)
{
	abandon_scratch();
	(void)signal(signal_number, SIG_DFL);
	(void)raise(signal_number);
}

static sigset_t fatal_signal_set(void)
{
	sigset_t set;

	sigemptyset(&set);
	for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
		sigaddset(&set, fatal_signals[i]);
	return set;
}

/* This runs on first use, since most builds make no folder and start no child. */
static void guard_scratch(struct scratch *scratch)
{
	struct sigaction handler = {.sa_handler = end_by_signal, .sa_mask = fatal_signal_set()};

	current_scratch = scratch;
	for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
		struct sigaction before;

		/* A signal that was ignored at startup, as under nohup, stays ignored. */
		if (sigaction(fatal_signals[i], &handler, &before) == 0 &&
		    before.sa_handler == SIG_IGN)
			sigaction(fatal_signals[i], &before, NULL);
	}
	(void)atexit(abandon_scratch);
}

struct storage disk_open(void)
{
	struct fs *fs = fs_open_disk();

	scratch_guard_with(fs_scratch(fs), guard_scratch);
	return (struct storage){fs, remotes_new(fs_scratch(fs))};
}

void disk_close(struct storage disk)
{
	remotes_free(disk.remotes);
	if (!current_scratch) {
		fs_close(disk.fs);
		return;
	}

	sigset_t blocked = fatal_signal_set(), before;

	/* Signals are blocked, so that none can leave a folder half removed. */
	pthread_sigmask(SIG_BLOCK, &blocked, &before);
	current_scratch = NULL;
	fs_close(disk.fs);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
}
