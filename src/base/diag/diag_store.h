/* Copies of diagnostics that outlive the builds which made them. */
#ifndef KUSTC_BASE_DIAG_DIAG_STORE_H
#define KUSTC_BASE_DIAG_DIAG_STORE_H

#include <pthread.h>

#include "base/core/map.h"
#include "base/diag/diag.h"

/* A source text that the copies point into is stored once, however many roots read it. */
struct diag_store {
	pthread_mutex_t lock;
	struct arena arena; /* owns the copies; the store's owner adopts or releases it */
	struct map sources;
};

#define DIAG_STORE_INIT                           \
	{                                         \
		.lock = PTHREAD_MUTEX_INITIALIZER \
	}

/* Returns a copy of `diag`, to be passed to diag_take. Any thread may call this. */
struct diag diag_store_copy(struct diag_store *store, const struct diag *diag);

/* For one thread, while the originals live. Set `store` and `scratch`, and zero the rest. */
struct pos_copier {
	struct diag_store *store;
	struct arena *scratch;
	struct map copies; /* by the original's address, so that each text is hashed once */
};

/* Returns the same position in the store's copy of its source. */
struct pos diag_store_copy_pos(struct pos_copier *copier, struct pos pos);

#endif
