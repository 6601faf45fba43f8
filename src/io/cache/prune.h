/* Removing entries from a cache, while other runs may be using it. */
#ifndef KUSTC_IO_CACHE_PRUNE_H
#define KUSTC_IO_CACHE_PRUNE_H

#include "io/cache/cache.h"

/* INT64_MAX sets no limit. */
struct cache_limits {
	int64_t idle_seconds; /* an entry goes once it has been unused for this long */
	int64_t bytes; /* the least recently used entries go until the rest fit */
};

/* Also removes what killed runs have left. `removed` lives in the arena of `diag`. */
bool cache_prune(struct cache *cache, struct diag *diag, struct cache_limits limits,
		 struct cache_entries *removed);

#endif
