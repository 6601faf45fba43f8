#include "base/os/cleanup.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/core/memory.h"

enum { NOT_ENDING = 0, ENDING_BY_FAILURE = -1 };

static const int fatal_signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
				    SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};

struct cleanup {
	struct cleanup *older, *newer;
	void (*undo)(void *context);
	void *context;
	bool (*remove)(const char *path); /* set if `undo` is not */
	char path[];
};

/*
 * This is global because a signal handler has no other way to reach it. The list changes only
 * during a hold, and is run only when no thread has one, so the handler needs no lock.
 */
static struct {
	pthread_mutex_t lock; /* orders the changes of threads that hold at the same time */
	pthread_once_t handlers_installed;
	struct cleanup *newest;
	atomic_uint holders;
	atomic_int ending; /* a signal's number, or one of the two constants */
	atomic_bool is_cleaning;
	int failure_status;
} process = {.lock = PTHREAD_MUTEX_INITIALIZER, .handlers_installed = PTHREAD_ONCE_INIT};

static _Thread_local unsigned hold_depth;

static _Noreturn void wait_for_the_end(void)
{
	for (;;)
		pause();
}

static _Noreturn void clean_up_and_end(void)
{
	int ending = process.ending;
	sigset_t signals;

	sigfillset(&signals);
	pthread_sigmask(SIG_BLOCK, &signals, NULL);
	if (atomic_exchange(&process.is_cleaning, true))
		wait_for_the_end();
	for (struct cleanup *each = process.newest; each; each = each->older) {
		if (each->undo)
			each->undo(each->context);
		else
			each->remove(each->path);
	}
	if (ending != ENDING_BY_FAILURE) {
		(void)signal(ending, SIG_DFL);
		sigdelset(&signals, ending);
		pthread_sigmask(SIG_SETMASK, &signals, NULL);
		(void)raise(ending);
	}

	/* The first process of a container gets here after a signal too: it cannot kill itself. */
	_exit(process.failure_status ? process.failure_status : EXIT_FAILURE);
}

/* If a thread has a hold, the last one to release it ends the process. */
static void ask_to_end(int reason)
{
	atomic_compare_exchange_strong(&process.ending, &(int){NOT_ENDING}, reason);
	if (!process.holders)
		clean_up_and_end();
}

static void install_handlers(void)
{
	struct sigaction handler = {.sa_handler = ask_to_end, .sa_flags = SA_RESTART}, before;

	for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
		if (sigaction(fatal_signals[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
			sigaction(fatal_signals[i], &handler, NULL);
}

static void stop_holding(void)
{
	if (!--process.holders && process.ending)
		clean_up_and_end();
}

void cleanup_hold(void)
{
	if (hold_depth++)
		return;
	pthread_once(&process.handlers_installed, install_handlers);
	process.holders++;
	if (process.ending) {
		stop_holding();
		wait_for_the_end();
	}
}

void cleanup_release(void)
{
	if (!--hold_depth)
		stop_holding();
}

static struct cleanup *add(struct cleanup *cleanup)
{
	cleanup_hold();
	pthread_mutex_lock(&process.lock);
	cleanup->older = process.newest;
	if (cleanup->older)
		cleanup->older->newer = cleanup;
	process.newest = cleanup;
	pthread_mutex_unlock(&process.lock);
	cleanup_release();
	return cleanup;
}

struct cleanup *cleanup_add(void (*undo)(void *context), void *context)
{
	struct cleanup *cleanup = must_calloc(1, sizeof(*cleanup));

	cleanup->undo = undo;
	cleanup->context = context;
	return add(cleanup);
}

struct cleanup *cleanup_add_path(bool (*remove)(const char *path), struct str path)
{
	struct cleanup *cleanup = must_calloc(1, sizeof(*cleanup) + path.len + 1);

	cleanup->remove = remove;
	memcpy(cleanup->path, path.ptr, path.len);
	return add(cleanup);
}

void cleanup_cancel(struct cleanup *cleanup)
{
	if (!cleanup)
		return;
	cleanup_hold();
	pthread_mutex_lock(&process.lock);
	*(cleanup->newer ? &cleanup->newer->older : &process.newest) = cleanup->older;
	if (cleanup->older)
		cleanup->older->newer = cleanup->newer;
	pthread_mutex_unlock(&process.lock);
	cleanup_release();
	free(cleanup);
}

void cleanup_and_fail(void)
{
	if (hold_depth)
		process.holders--;
	ask_to_end(ENDING_BY_FAILURE);
	wait_for_the_end();
}

void cleanup_set_failure_status(int status)
{
	process.failure_status = status;
}
