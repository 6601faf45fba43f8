#include "base/os/process.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/core/memory.h"

/* This is the usual limit. Starting a thread would slow every small build down. */
enum { SUFFICIENT_STACK_BYTES = 8 << 20 };

static void do_nothing(int signal_number)
{
	(void)signal_number;
}

/* SIG_IGN would do that too, but child programs would inherit it. */
static void survive_failed_writes(void)
{
	struct sigaction action = {.sa_handler = do_nothing, .sa_flags = SA_RESTART};

	sigaction(SIGPIPE, &action, NULL);
	sigaction(SIGXFSZ, &action, NULL);
}

/*
 * Otherwise the next file opened would receive the output or the messages. Each stand-in is open
 * for the wrong direction. /dev/full also refuses writes that reopen it, as `-o /dev/stdout` does.
 * So does a folder, for macOS and empty images, which lack that device.
 */
static void reserve_closed_descriptors(void)
{
	struct pollfd standard[] = {{STDIN_FILENO}, {STDOUT_FILENO}, {STDERR_FILENO}};

	if (poll(standard, COUNT_OF(standard), 0) <= 0)
		return;
	if (standard[STDIN_FILENO].revents & POLLNVAL)
		open("/dev/null", O_WRONLY);
	for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
		if ((standard[fd].revents & POLLNVAL) && open("/dev/full", O_RDONLY) < 0)
			open("/", O_RDONLY);
}

void process_prepare(void)
{
	survive_failed_writes();
	reserve_closed_descriptors();
}

struct call {
	int (*run)(void *context);
	void *context;
	int result;
};

static void *make_call(void *argument)
{
	struct call *call = argument;

	call->result = call->run(call->context);
	return NULL;
}

/* Raising the limit is no way out, since `ulimit -s` lowers the hard limit too. */
int process_run_with_stack(int (*run)(void *context), void *context)
{
	struct call call = {run, context};
	struct rlimit limit;
	pthread_attr_t attributes;
	pthread_t thread;

	if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur >= SUFFICIENT_STACK_BYTES ||
	    pthread_attr_init(&attributes) != 0)
		return run(context);
	pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
	if (pthread_create(&thread, &attributes, make_call, &call) == 0)
		pthread_join(thread, NULL);
	else
		make_call(&call);
	pthread_attr_destroy(&attributes);
	return call.result;
}
