#include "base/os/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/core/map.h"
#include "base/core/path.h"
#include "base/os/platform.h"

#ifdef __APPLE__
extern char **environ;
#endif

/* Relative folders in $PATH are skipped, so that a cloned repository cannot supply programs. */
const char *subprocess_find_program(struct arena *arena, struct str name)
{
	if (str_has_char(name, '/'))
		return str_copy(arena, name).ptr;

	struct str_list folders = str_split(arena, str_from(getenv("PATH")), STR(":"));

	ARRAY_EACH(folder, &folders) {
		const char *path =
			str_format(arena, "%.*s/%.*s", STR_ARG(*folder), STR_ARG(name)).ptr;
		struct stat status;

		if (path_is_absolute(*folder) && stat(path, &status) == 0 &&
		    S_ISREG(status.st_mode) && access(path, X_OK) == 0)
			return path;
	}
	return NULL;
}

static char **c_strings(struct arena *arena, const struct str_list *list)
{
	char **strings = ARENA_NEW_ARRAY(arena, char *, list->count + 1);

	for (size_t i = 0; i < list->count; i++)
		strings[i] = (char *)str_copy(arena, list->items[i]).ptr;
	return strings;
}

static char **changed_environment(struct arena *arena, const struct str_list *changes)
{
	struct str_list entries = {0};
	struct map last_change = {0};
	struct str name, value;

	ARRAY_EACH(change, changes) {
		str_cut(*change, '=', &name, &value);
		map_put(arena, &last_change, name, change);
	}
	for (char **entry = environ; entry && *entry; entry++) {
		str_cut(str_from(*entry), '=', &name, &value);
		if (!map_get(&last_change, name))
			ARRAY_PUSH(arena, &entries, str_from(*entry));
	}
	ARRAY_EACH(change, changes)
		if (str_cut(*change, '=', &name, &value) && map_get(&last_change, name) == change)
			ARRAY_PUSH(arena, &entries, *change);
	return c_strings(arena, &entries);
}

static bool any_has_nul(const struct str_list *list)
{
	ARRAY_EACH(item, list)
		if (str_has_char(*item, '\0'))
			return true;
	return false;
}

void spawn_close_pipe(int *pipe_end)
{
	if (*pipe_end >= 0)
		close(*pipe_end);
	*pipe_end = -1;
}

#ifdef USES_LINUX_CALLS

static bool open_pipe(int ends[2])
{
	return pipe2(ends, O_CLOEXEC) == 0;
}

static void lock_spawning(bool is_locked)
{
	(void)is_locked;
}

#else

static bool open_pipe(int ends[2])
{
	if (pipe(ends) != 0)
		return false;
	fcntl(ends[0], F_SETFD, FD_CLOEXEC);
	fcntl(ends[1], F_SETFD, FD_CLOEXEC);
	return true;
}

/* Another thread's child would hold a pipe open, if it started before the pipe was marked. */
static void lock_spawning(bool is_locked)
{
	static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

	if (is_locked)
		pthread_mutex_lock(&lock);
	else
		pthread_mutex_unlock(&lock);
}

#endif

/* Returns 0 or an errno value, as `start` does. */
static int open_pipes(const struct subprocess *spec, int *ours, int *theirs)
{
	for (int stream = 0; stream < STANDARD_STREAMS; stream++) {
		bool child_reads = stream == STDIN_FILENO;
		int ends[2];

		if ((child_reads && spec->pass_stdin) ||
		    (stream == STDERR_FILENO && spec->pass_stderr))
			continue;
		if (!open_pipe(ends))
			return errno;
		ours[stream] = ends[child_reads];
		theirs[stream] = ends[!child_reads];
		fcntl(ours[stream], F_SETFL, O_NONBLOCK);
	}
	return 0;
}

/* The child must not inherit blocked signals, or an ignored SIGPIPE or SIGXFSZ. */
static void reset_signals(posix_spawnattr_t *attributes)
{
	sigset_t signals;

	sigemptyset(&signals);
	posix_spawnattr_setsigmask(attributes, &signals);
	sigaddset(&signals, SIGPIPE);
	sigaddset(&signals, SIGXFSZ);
	posix_spawnattr_setsigdefault(attributes, &signals);
	posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
}

static int start(struct arena *arena, const struct subprocess *spec, const char *program,
		 const int *theirs, pid_t *pid)
{
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	int error = 0;

	posix_spawn_file_actions_init(&actions);
	posix_spawnattr_init(&attributes);
	reset_signals(&attributes);
	for (int stream = 0; stream < STANDARD_STREAMS && !error; stream++)
		if (theirs[stream] >= 0)
			error = posix_spawn_file_actions_adddup2(&actions, theirs[stream], stream);
	if (!error && spec->dir.len)
		error = posix_spawn_file_actions_addchdir_np(&actions,
							     str_copy(arena, spec->dir).ptr);
	if (!error)
		error = posix_spawn(pid, program, &actions, &attributes,
				    c_strings(arena, &spec->args),
				    changed_environment(arena, &spec->env));
	posix_spawnattr_destroy(&attributes);
	posix_spawn_file_actions_destroy(&actions);
	return error;
}

static bool report_failure(struct diag *diag, const struct subprocess *spec, int error)
{
	error_at(diag, spec->pos, "cannot run %.*s: %s", STR_ARG(spawn_name(spec)),
		 strerror(error));
	if (error == EACCES)
		diag_hint(diag, "make it executable with chmod +x");
	else if (error == ENOEXEC)
		diag_hint(diag, "a script needs a first line such as #!/bin/sh");
	return false;
}

bool spawn(struct arena *arena, struct diag *diag, const struct subprocess *spec,
	   struct spawned *child)
{
	*child = (struct spawned){.pipes = {-1, -1, -1}};
	if (any_has_nul(&spec->args) || any_has_nul(&spec->env))
		return error_at(diag, spec->pos, "cannot pass a NUL character to %.*s",
				STR_ARG(spawn_name(spec)));

	const char *program = subprocess_find_program(arena, spec->args.items[0]);

	if (!program) {
		child->not_found = true;
		return error_at(diag, spec->pos, "cannot run %.*s: not found in PATH",
				STR_ARG(spec->args.items[0]));
	}

	lock_spawning(true);

	int theirs[STANDARD_STREAMS] = {-1, -1, -1};
	int error = open_pipes(spec, child->pipes, theirs);

	if (!error)
		error = start(arena, spec, program, theirs, &child->pid);
	lock_spawning(false);
	for (int stream = 0; stream < STANDARD_STREAMS; stream++) {
		spawn_close_pipe(&theirs[stream]);
		if (error)
			spawn_close_pipe(&child->pipes[stream]);
	}
	child->not_found = error == ENOENT;
	return !error || report_failure(diag, spec, error);
}
