#include "io/cache/prune.h"

/* A draft is written from local files in one go, so one that rests this long has no writer. */
enum { ABANDONED_SECONDS = 600 };

bool cache_prune(struct cache *cache, struct diag *diag, struct cache_limits limits,
		 struct cache_entries *removed)
{
	struct cache_entries entries;
	int64_t newer_bytes = 0;

	*removed = (struct cache_entries){0};
	if (!cache_list(cache, diag, &entries))
		return false;
	ARRAY_EACH(entry, &entries) {
		if (entry->idle_seconds < limits.idle_seconds &&
		    (!entry->is_unfinished || entry->idle_seconds < ABANDONED_SECONDS)) {
			newer_bytes += entry->bytes;
			if (newer_bytes <= limits.bytes)
				continue;
		}

		int error = cache_remove(cache, entry->key);

		if (error)
			return error_at(diag, NO_POS, "cannot remove %s from the cache: %s",
					entry->key.ptr, strerror(error));
		ARRAY_PUSH(diag->arena, removed, *entry);
	}
	return true;
}
