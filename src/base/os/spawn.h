/* Starts a child process. Only subprocess.c uses this. */
#ifndef KUSTC_BASE_OS_SPAWN_H
#define KUSTC_BASE_OS_SPAWN_H

#include "base/os/subprocess.h"

enum { STANDARD_STREAMS = 3 };

struct spawned {
	pid_t pid;
	int pipes[STANDARD_STREAMS]; /* our non-blocking ends, by the child's descriptor; or -1 */
	bool not_found;
};

bool spawn(struct arena *arena, struct diag *diag, const struct subprocess *spec,
	   struct spawned *child);

void spawn_close_pipe(int *pipe_end);

static inline struct str spawn_name(const struct subprocess *spec)
{
	return str_or(spec->name, spec->args.items[0]);
}

#endif
