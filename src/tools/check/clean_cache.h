/*
 * The resources in which validation has found nothing. Roots that share a base mostly render it
 * unchanged, and such a resource is then validated once. Any thread may use the cache.
 */
#ifndef KUSTC_TOOLS_CHECK_CLEAN_CACHE_H
#define KUSTC_TOOLS_CHECK_CLEAN_CACHE_H

#include "tools/check/postponed.h"
#include "yaml/tree/digest.h"

struct clean_cache {
	pthread_mutex_t lock;
	struct arena arena;
	struct map entries;
};

#define CLEAN_CACHE_INIT                          \
	{                                         \
		.lock = PTHREAD_MUTEX_INITIALIZER \
	}

/* All that a verdict depends on. It is hashed as bytes, so it must have no padding. */
struct clean_key {
	struct digest tree, earlier;
	uint64_t schemas;
	uint32_t is_base, may_hold_directive;
};

struct clean_key clean_key_of(const struct subject *subject);

/* What a resource without findings adds to the summary. */
struct clean_verdict {
	size_t skipped_rules;
	bool is_unchecked; /* it has no schema */
};

bool clean_cache_find(struct clean_cache *cache, const struct clean_key *key,
		      struct clean_verdict *verdict);
void clean_cache_add(struct clean_cache *cache, const struct clean_key *key,
		     struct clean_verdict verdict);
void clean_cache_release(struct clean_cache *cache);

#endif
