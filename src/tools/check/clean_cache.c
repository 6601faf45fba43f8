#include "tools/check/clean_cache.h"

static struct str bytes_of(const struct clean_key *key)
{
	return (struct str){(const char *)key, sizeof(*key)};
}

struct clean_key clean_key_of(const struct subject *subject)
{
	return (struct clean_key){tree_digest(subject->resource->root),
				  tree_digest(subject->earlier), (uintptr_t)subject->schemas,
				  subject->is_base, subject->resource->may_hold_directive};
}

bool clean_cache_find(struct clean_cache *cache, const struct clean_key *key,
		      struct clean_verdict *verdict)
{
	pthread_mutex_lock(&cache->lock);

	const struct clean_verdict *found = map_get(&cache->entries, bytes_of(key));

	if (found)
		*verdict = *found;
	pthread_mutex_unlock(&cache->lock);
	return found != NULL;
}

void clean_cache_add(struct clean_cache *cache, const struct clean_key *key,
		     struct clean_verdict verdict)
{
	struct arena *arena = &cache->arena;

	pthread_mutex_lock(&cache->lock);
	map_put(arena, &cache->entries, str_copy(arena, bytes_of(key)),
		arena_copy(arena, &verdict, sizeof(verdict)));
	pthread_mutex_unlock(&cache->lock);
}

void clean_cache_release(struct clean_cache *cache)
{
	arena_release(&cache->arena);
}
