/*
 * The folder that keeps remotes between runs. Each entry is one archive, which appears by a rename
 * and never changes, so threads and processes share the folder without locks. Writing is best
 * effort: a failure is only remembered, for cache_write_failure.
 */
#ifndef KUSTC_IO_CACHE_CACHE_H
#define KUSTC_IO_CACHE_CACHE_H

#include "base/diag/diag.h"
#include "io/cache/archive.h"

enum cache_kind { CACHE_GIT, CACHE_HTTP, CACHE_CHART, CACHE_KIND_COUNT };

struct cache;

/*
 * Returns NULL after an error if others own `folder` or can write to it. The folder is made when
 * the first entry is. The cache borrows `disk`.
 */
struct cache *cache_open(struct fs *disk, struct diag *diag, struct str folder);

/* Accepts NULL. */
void cache_close(struct cache *cache);

/* A message about the first write that failed, or "". It lasts as long as the cache. */
struct str cache_write_failure(struct cache *cache);

/* The name of the entry for these parts. It is a digest, so they may hold credentials. */
struct str cache_key(struct arena *arena, enum cache_kind kind, const struct str *parts,
		     size_t count);

/* Returns NULL for an entry that is absent or damaged. Otherwise it counts as used now. */
struct archive *cache_find(struct cache *cache, struct str key);

/* Adds or replaces an entry. */
void cache_put(struct cache *cache, struct str key, const struct archive_content *content);

/* Those who have the entry open can go on reading it. Returns 0 or an errno value. */
int cache_remove(struct cache *cache, struct str key);

struct cache_entry {
	struct str key;
	enum cache_kind kind;
	bool is_unfinished; /* it is being written, or its writer was killed */
	int64_t bytes, idle_seconds;
};

struct cache_entries {
	ARRAY_MEMBERS(struct cache_entry);
};

/* Lists the entries in the arena of `diag`, most recently used first. Other files are left out. */
bool cache_list(struct cache *cache, struct diag *diag, struct cache_entries *entries);

#endif
