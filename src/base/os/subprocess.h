/* Runs other programs, never through a shell. Any thread may do so. */
#ifndef KUSTC_BASE_OS_SUBPROCESS_H
#define KUSTC_BASE_OS_SUBPROCESS_H

#include "base/os/scratch.h"

/* Only `args` is required. */
struct subprocess {
	/* The program first. Without a slash it is looked for in the absolute folders of $PATH. */
	struct str_list args;
	struct str dir; /* the child's working directory; a relative program is found from there */
	/* Changes to our environment: "NAME=value" sets and "NAME" removes. The last one wins. */
	struct str_list env;
	struct str input; /* for subprocess_run: all of stdin */
	bool pass_stdin; /* the child reads our stdin instead */
	bool pass_stderr; /* the child writes to our stderr, which is otherwise captured */
	int64_t timeout_ms; /* for the whole run; 0 for none */
	struct scratch *scratch; /* if set, a signal that ends us stops the child too */
	struct str name; /* for messages, which never show the arguments; by default the program */
	struct pos pos; /* where an error about the run points */
};

/* This is filled in even if the run failed. The texts are followed by a NUL. */
struct subprocess_result {
	struct str out, err;
	int status; /* the exit status; -1 if the program did not exit by itself */
	bool not_found;
	bool timed_out;
};

/* Appends C strings to `spec->args`: `SUBPROCESS_ARGS(arena, &spec, "git", "init");`. */
#define SUBPROCESS_ARGS(arena, spec, ...) \
	subprocess_add_args((arena), (spec), (const char *const[]){__VA_ARGS__, NULL})
void subprocess_add_args(struct arena *arena, struct subprocess *spec, const char *const *args);

/* Appends `option` and `value`, or nothing if the value is empty. */
void subprocess_add_option(struct arena *arena, struct subprocess *spec, const char *option,
			   struct str value);

/* Returns the file that `name` would run, or NULL if it has no slash and is not in $PATH. */
const char *subprocess_find_program(struct arena *arena, struct str name);

/*
 * Runs the program to its end. Anything but status 0 gives false and one error, which quotes the
 * captured stderr: one line in its message and the rest in its hint. Output is limited to
 * LIMIT_FILE_BYTES.
 */
bool subprocess_run(struct arena *arena, struct diag *diag, const struct subprocess *spec,
		    struct subprocess_result *result);

/* A running program with open pipes, such as `git cat-file --batch`. It is not thread-safe. */
struct subprocess_stream;

/* Returns NULL after an error. The strings of `spec` must last until subprocess_finish. */
struct subprocess_stream *subprocess_start(struct arena *arena, struct diag *diag,
					   const struct subprocess *spec);

/*
 * These three give false if the child has stopped reading or writing, or is out of time;
 * subprocess_finish then says why. Output is collected while sending, so neither side can block
 * the other. What is received is valid until the next call.
 */
bool subprocess_send(struct subprocess_stream *stream, struct str bytes);
bool subprocess_receive(struct subprocess_stream *stream, size_t count, struct str *bytes);
bool subprocess_receive_until(struct subprocess_stream *stream, char end, struct str *before);

/* Closes stdin, waits like subprocess_run and frees the stream. `out` is what was not received. */
bool subprocess_finish(struct subprocess_stream *stream, struct arena *arena, struct diag *diag,
		       struct subprocess_result *result);

#endif
