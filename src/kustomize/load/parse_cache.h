/*
 * Parsed files that several kustomizations use, such as a component's. A file is cached the second
 * time that it is parsed, and later uses reuse that result. Any thread may use the cache.
 */
#ifndef KUSTC_KUSTOMIZE_LOAD_PARSE_CACHE_H
#define KUSTC_KUSTOMIZE_LOAD_PARSE_CACHE_H

#include "kustomize/config/kustomization.h"
#include "kustomize/patch/json_patch.h"
#include "yaml/read/read.h"

struct parse_cache;

/* The caller frees the cache once nothing that it returned is in use. */
struct parse_cache *parse_cache_new(void);
void parse_cache_free(struct parse_cache *cache);

/* Each acts like the function without "cached_", diagnostics included. `cache` may be NULL. */
const struct kustomization *cached_kustomization_read(struct parse_cache *cache,
						      struct arena *arena, struct diag *diag,
						      const struct source *source);
bool cached_json_patch_read(struct parse_cache *cache, struct arena *arena, struct diag *diag,
			    const struct source *source, struct json_patch *patch);

/* The trees are the caller's to change. */
bool cached_yaml_read_resources(struct parse_cache *cache, struct arena *arena, struct diag *diag,
				struct pool *pool, const struct source *source,
				struct yaml_documents *documents);

#endif
