/* Standard input, read once and kept, since a build may ask for it again. Any thread may use it. */
#ifndef KUSTC_IO_FS_PIPED_INPUT_H
#define KUSTC_IO_FS_PIPED_INPUT_H

#include <pthread.h>

#include "base/core/buf.h"

/* The disk's fs owns this: it initialises `lock`, zeroes the rest, and releases `bytes`. */
struct piped_input {
	pthread_mutex_t lock;
	bool tried;
	int error;
	struct buf bytes;
};

/*
 * Copies all of standard input into `arena`. Returns 0 or an errno value: ENODEV if the input is
 * not a pipe, and ETIMEDOUT if the pipe stays silent.
 */
int piped_input_read(struct piped_input *input, struct arena *arena, struct str *text);

#endif
