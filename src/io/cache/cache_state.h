/* What a cache holds. Private to this folder. */
#ifndef KUSTC_IO_CACHE_CACHE_STATE_H
#define KUSTC_IO_CACHE_CACHE_STATE_H

#include <pthread.h>
#include <stdatomic.h>

#include "io/cache/cache.h"

/* Between an entry's name and the numbers that follow it until the entry is finished. */
#define UNFINISHED_MARK ".part-"

struct cache {
	struct fs *disk;
	struct str given, path; /* the user's folder, and the one in it that has the entries */
	atomic_int folder; /* `path`, opened and found private; -1 until it exists */
	atomic_uint writes;

	pthread_mutex_t lock; /* guards the rest, and the opening of `folder` */
	struct arena arena;
	struct str write_failure;
};

#endif
