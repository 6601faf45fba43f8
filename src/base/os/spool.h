/*
 * Holds texts until it is known that they are to be printed: the first few megabytes in memory, the
 * rest in a nameless temporary file. If no such file can be written, they all stay in memory.
 */
#ifndef KUSTC_BASE_OS_SPOOL_H
#define KUSTC_BASE_OS_SPOOL_H

#include <pthread.h>

#include "base/diag/diag.h"

struct spool {
	pthread_mutex_t lock;
	size_t in_memory, in_file;
	int file; /* negative until it is needed */
	bool has_no_file;
};

#define SPOOL_INIT                                            \
	{                                                     \
		.lock = PTHREAD_MUTEX_INITIALIZER, .file = -1 \
	}

struct spooled {
	const char *bytes; /* NULL if the text is in the file, at `offset` */
	size_t offset, len;
};

/* Stores `parts` as one text. The result lives in `arena`. Any thread may call this. */
struct spooled *spool_put(struct spool *spool, struct arena *arena, const struct str_list *parts);

/* Writes the texts, in this order, as output_write does. */
bool spool_write(struct spool *spool, struct diag *diag, int fd, struct str name,
		 const struct spooled *const *texts, size_t count);

void spool_close(struct spool *spool);

#endif
