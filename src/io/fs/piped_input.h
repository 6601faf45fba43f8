/* Standard input, read once and kept, since a build may ask for it again. Any thread may use it. */
#ifndef KUSTC_IO_FS_PIPED_INPUT_H
#define KUSTC_IO_FS_PIPED_INPUT_H

#include <pthread.h>

#include "base/core/buf.h"

/* Start with PIPED_INPUT_INIT. */
struct piped_input {
	pthread_mutex_t lock;
	bool tried;
	int error;
	struct buf bytes;
};

#define PIPED_INPUT_INIT ((struct piped_input){.lock = PTHREAD_MUTEX_INITIALIZER})

/*
 * Copies all of it into `arena`. Returns 0 or an errno value: ENODEV if it is no pipe, and
 * ETIMEDOUT if the pipe stays silent.
 */
int piped_input_read(struct piped_input *input, struct arena *arena, struct str *text);

void piped_input_release(struct piped_input *input);

#endif
