/*
 * Finished bases, by real path and the schemas in force on entry, so that not every overlay of a
 * base builds it again. A base is cached the second time that a build enters it, so one that is
 * used once costs no copy and no memory. Any thread may use the cache. Private to this folder.
 */
#ifndef KUSTC_KUSTOMIZE_RENDER_BASE_CACHE_H
#define KUSTC_KUSTOMIZE_RENDER_BASE_CACHE_H

#include "kustomize/render/target.h"

struct base_cache *base_cache_new(void);
void base_cache_free(struct base_cache *cache);

/* Records that a folder's kustomization is being read, and says whether it has been before. */
bool base_cache_record_folder(struct base_cache *cache, struct str folder);

/*
 * Whether to build the root in `folder`, which has been recorded, through the cache: either it is
 * there already, or the cache guesses that a later root will use it as a base.
 */
bool base_cache_guess(struct base_cache *cache, struct str folder);

/* Builds a base into the empty accumulator `result`, or copies it from the cache. */
bool accumulate_base(struct target *target, const struct loader *loader, struct located entry,
		     struct accumulator *result);

#endif
