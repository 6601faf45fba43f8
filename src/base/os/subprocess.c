#include "base/os/subprocess.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/core/buf.h"
#include "base/core/limits.h"
#include "base/core/memory.h"
#include "base/os/clock.h"
#include "base/os/spawn.h"

enum {
	READ_BYTES = 64 << 10,
	MAX_STDERR_BYTES = 1 << 20, /* the rest is read and dropped */
	MAX_QUOTED_BYTES = 4 << 10, /* of stderr, in a message */
	GRACE_MS = 1000, /* between SIGTERM and SIGKILL */
	NO_DEADLINE = 0,
};

struct subprocess_stream {
	struct subprocess spec;
	struct spawned child;
	int64_t deadline_ms;
	struct str unsent;
	struct buf out, err;
	size_t received; /* how much of `out` the caller has had */
	bool timed_out, overflowed;
};

void subprocess_add_args(struct arena *arena, struct subprocess *spec, const char *const *args)
{
	for (; *args; args++)
		ARRAY_PUSH(arena, &spec->args, str_from(*args));
}

void subprocess_add_option(struct arena *arena, struct subprocess *spec, const char *option,
			   struct str value)
{
	if (value.len) {
		SUBPROCESS_ARGS(arena, spec, option);
		ARRAY_PUSH(arena, &spec->args, value);
	}
}

/* Returns a timeout for poll, where -1 means none. */
static int time_left_ms(int64_t deadline_ms)
{
	if (deadline_ms == NO_DEADLINE)
		return -1;

	int64_t left = deadline_ms - clock_ms();

	if (left < 0)
		return 0;
	return left > INT_MAX ? INT_MAX : (int)left;
}

/* A write to a closed pipe fails with EPIPE here, however the process handles SIGPIPE. */
static ssize_t write_without_signal(int pipe_end, struct str bytes)
{
#ifdef F_SETNOSIGPIPE
	fcntl(pipe_end, F_SETNOSIGPIPE, 1);
	return write(pipe_end, bytes.ptr, bytes.len);
#else
	sigset_t broken_pipe, before;

	sigemptyset(&broken_pipe);
	sigaddset(&broken_pipe, SIGPIPE);
	pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);

	ssize_t count = write(pipe_end, bytes.ptr, bytes.len);
	int error = errno;

	if (count != (ssize_t)bytes.len)
		sigtimedwait(&broken_pipe, NULL, &(struct timespec){0});
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	errno = error;
	return count;
#endif
}

static bool should_retry(void)
{
	return errno == EAGAIN || errno == EINTR;
}

static void write_input(struct subprocess_stream *stream)
{
	int *pipe_end = &stream->child.pipes[STDIN_FILENO];
	ssize_t count = write_without_signal(*pipe_end, stream->unsent);

	if (count >= 0)
		stream->unsent = str_skip(stream->unsent, (size_t)count);
	else if (!should_retry())
		spawn_close_pipe(pipe_end);
}

static void read_output(int *pipe_end, struct buf *into)
{
	ssize_t count = read(*pipe_end, buf_reserve(into, READ_BYTES), READ_BYTES);

	if (count > 0)
		into->len += (size_t)count;
	else if (count == 0 || !should_retry())
		spawn_close_pipe(pipe_end);
}

/* Waits until a pipe is ready, then reads or writes. False once the child must be stopped. */
static bool poll_pipes(struct subprocess_stream *stream)
{
	int *pipes = stream->child.pipes;
	struct pollfd ready[STANDARD_STREAMS] = {
		{stream->unsent.len ? pipes[STDIN_FILENO] : -1, POLLOUT},
		{pipes[STDOUT_FILENO], POLLIN},
		{pipes[STDERR_FILENO], POLLIN},
	};
	int wait_ms = time_left_ms(stream->deadline_ms);

	stream->timed_out = wait_ms == 0;
	if (stream->timed_out || stream->overflowed)
		return false;
	poll(ready, STANDARD_STREAMS, wait_ms);
	if (ready[STDIN_FILENO].revents)
		write_input(stream);
	if (ready[STDOUT_FILENO].revents)
		read_output(&pipes[STDOUT_FILENO], &stream->out);
	if (ready[STDERR_FILENO].revents)
		read_output(&pipes[STDERR_FILENO], &stream->err);
	if (stream->err.len > MAX_STDERR_BYTES)
		stream->err.len = MAX_STDERR_BYTES;
	stream->overflowed = stream->out.len - stream->received > LIMIT_FILE_BYTES + READ_BYTES;
	return true;
}

static bool is_open(const struct subprocess_stream *stream, int descriptor)
{
	return stream->child.pipes[descriptor] >= 0;
}

static bool spawn_watched(struct arena *arena, struct diag *diag, const struct subprocess *spec,
			  struct spawned *child)
{
	scratch_expect_child(spec->scratch);

	bool started = spawn(arena, diag, spec, child);

	scratch_watch_child(spec->scratch, started ? child->pid : 0);
	return started;
}

static struct subprocess_stream *stream_new(const struct subprocess *spec, struct spawned child)
{
	struct subprocess_stream *stream = must_calloc(1, sizeof(*stream));

	stream->spec = *spec;
	stream->child = child;
	stream->deadline_ms = spec->timeout_ms ? clock_ms() + spec->timeout_ms : NO_DEADLINE;
	return stream;
}

struct subprocess_stream *subprocess_start(struct arena *arena, struct diag *diag,
					   const struct subprocess *spec)
{
	struct spawned child;

	return spawn_watched(arena, diag, spec, &child) ? stream_new(spec, child) : NULL;
}

bool subprocess_send(struct subprocess_stream *stream, struct str bytes)
{
	stream->unsent = bytes;
	while (stream->unsent.len && is_open(stream, STDIN_FILENO) && poll_pipes(stream))
		;

	bool sent = !stream->unsent.len;

	stream->unsent = STR("");
	return sent;
}

static struct str unreceived(const struct subprocess_stream *stream)
{
	return str_skip(buf_str(&stream->out), stream->received);
}

static bool await_output(struct subprocess_stream *stream)
{
	if (stream->received) {
		struct str kept = unreceived(stream);

		memmove(stream->out.ptr, kept.ptr, kept.len);
		stream->out.len = kept.len;
		stream->received = 0;
	}
	return is_open(stream, STDOUT_FILENO) && poll_pipes(stream);
}

bool subprocess_receive(struct subprocess_stream *stream, size_t count, struct str *bytes)
{
	while (unreceived(stream).len < count)
		if (!await_output(stream))
			return false;
	*bytes = str_slice(unreceived(stream), 0, count);
	stream->received += count;
	return true;
}

bool subprocess_receive_until(struct subprocess_stream *stream, char end, struct str *before)
{
	size_t searched = 0, found;

	while ((found = str_find_char(str_skip(unreceived(stream), searched), end)) ==
	       STR_NOT_FOUND) {
		searched = unreceived(stream).len;
		if (!await_output(stream))
			return false;
	}
	*before = str_slice(unreceived(stream), 0, searched + found);
	stream->received += before->len + 1;
	return true;
}

/* Leaves the child unreaped, so that its id cannot be reused while `scratch` still knows it. */
static bool await_end(pid_t child, int64_t deadline_ms)
{
	int options = WEXITED | WNOWAIT | (deadline_ms == NO_DEADLINE ? 0 : WNOHANG);

	for (;;) {
		siginfo_t info = {0};

		if (waitid(P_PID, (id_t)child, &info, options) != 0 && errno != EINTR)
			return true;
		if (info.si_pid)
			return true;
		if (!time_left_ms(deadline_ms))
			return false;
		poll(NULL, 0, 1);
	}
}

/* Returns the status as waitpid gives it, or -1 if that is lost. */
static int reap(struct subprocess_stream *stream)
{
	pid_t child = stream->child.pid;
	int status = -1;

	if (!stream->timed_out && !stream->overflowed)
		stream->timed_out = !await_end(child, stream->deadline_ms);
	if (stream->timed_out || stream->overflowed) {
		kill(child, SIGTERM);
		if (!await_end(child, clock_ms() + GRACE_MS))
			kill(child, SIGKILL);
	}
	scratch_forget_child(stream->spec.scratch, child);
	while (waitpid(child, &status, 0) < 0 && errno == EINTR)
		;
	return status;
}

static struct str describe_end(struct arena *arena, const struct subprocess_stream *stream,
			       int status)
{
	if (stream->timed_out)
		return str_format(arena, "timed out after %g s",
				  (double)stream->spec.timeout_ms / 1000);
	if (stream->overflowed)
		return str_format(arena, "wrote more than the size limit of %d MB",
				  LIMIT_FILE_BYTES / MEGABYTE);
	if (WIFSIGNALED(status))
		return str_format(arena, "was killed by signal %d (%s)", WTERMSIG(status),
				  strsignal(WTERMSIG(status)));
	if (WIFEXITED(status))
		return str_format(arena, "exited with status %d", WEXITSTATUS(status));
	return STR("ended with an unknown status");
}

/* A message is one line, so the rest of stderr goes into the hint. */
static void report_failure(struct diag *diag, const struct subprocess_stream *stream, int status,
			   struct str err)
{
	struct str first_line, rest;

	str_cut(str_trim(err), '\n', &first_line, &rest);
	if (first_line.len > MAX_QUOTED_BYTES)
		first_line.len = MAX_QUOTED_BYTES;
	error_at(diag, stream->spec.pos, "%.*s %s%s%.*s", STR_ARG(spawn_name(&stream->spec)),
		 describe_end(diag->arena, stream, status).ptr, first_line.len ? ": " : "",
		 STR_ARG(str_trim(first_line)));
	if (rest.len > MAX_QUOTED_BYTES)
		diag_hint(diag, "it ended with:\n...%.*s",
			  STR_ARG(str_skip(rest, rest.len - MAX_QUOTED_BYTES)));
	else if (rest.len)
		diag_hint(diag, "it went on:\n%.*s", STR_ARG(rest));
}

bool subprocess_finish(struct subprocess_stream *stream, struct arena *arena, struct diag *diag,
		       struct subprocess_result *result)
{
	spawn_close_pipe(&stream->child.pipes[STDIN_FILENO]);
	while ((is_open(stream, STDOUT_FILENO) || is_open(stream, STDERR_FILENO)) &&
	       poll_pipes(stream))
		;
	spawn_close_pipe(&stream->child.pipes[STDOUT_FILENO]);
	spawn_close_pipe(&stream->child.pipes[STDERR_FILENO]);

	int status = reap(stream);
	bool exited = WIFEXITED(status) && !stream->timed_out && !stream->overflowed;

	*result = (struct subprocess_result){
		.out = stream->overflowed ? STR("") : str_copy(arena, unreceived(stream)),
		.err = buf_finish(&stream->err, arena),
		.status = exited ? WEXITSTATUS(status) : -1,
		.timed_out = stream->timed_out,
	};
	if (result->status != 0)
		report_failure(diag, stream, status, result->err);
	buf_release(&stream->out);
	free(stream);
	return result->status == 0;
}

bool subprocess_run(struct arena *arena, struct diag *diag, const struct subprocess *spec,
		    struct subprocess_result *result)
{
	struct spawned child;

	if (!spawn_watched(arena, diag, spec, &child)) {
		*result = (struct subprocess_result){STR(""), STR(""), -1, child.not_found};
		return false;
	}

	struct subprocess_stream *stream = stream_new(spec, child);

	/* A program need not read its input, so only its exit status counts. */
	subprocess_send(stream, spec->input);
	return subprocess_finish(stream, arena, diag, result);
}
