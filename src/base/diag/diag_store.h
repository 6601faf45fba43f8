/* Copies of diagnostics that outlive the builds which made them. */
#ifndef KUSTC_REPO_KEPT_DIAG_H
#define KUSTC_REPO_KEPT_DIAG_H

#include <pthread.h>

#include "util/diag.h"
#include "util/map.h"

/* Holds each text that the copies point into once, however many roots read it. */
struct diag_keeper {
	pthread_mutex_t lock;
	struct arena arena; /* owns the copies; the keeper's owner adopts or releases it */
	struct map sources;
};

#define DIAG_KEEPER_INIT                          \
	{                                         \
		.lock = PTHREAD_MUTEX_INITIALIZER \
	}

/* Returns a copy of `diag`, to be passed to diag_take. Any thread may call this. */
struct diag diag_keep(struct diag_keeper *keeper, const struct diag *diag);

#endif
