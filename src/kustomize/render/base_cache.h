/*
 * Finished bases, by real path and the schemas in force on entry. A base is kept from the second
 * time that it is met, so one that is used once costs no copy and no memory. Private to this
 * folder.
 */
#ifndef KUSTC_KUSTOMIZE_RENDER_BASE_CACHE_H
#define KUSTC_KUSTOMIZE_RENDER_BASE_CACHE_H

#include "kustomize/render/target.h"

struct base_cache *base_cache_new(void);
void base_cache_free(struct base_cache *cache);

/* Records that a folder's kustomization is being read, and says whether it has been before. */
bool base_cache_record_folder(struct base_cache *cache, struct str folder);

/*
 * Whether to build a root, already noted, as a base: because it is kept, or on the guess that a
 * later root will use it.
 */
bool base_cache_guess(struct base_cache *cache, struct str folder);

/* accumulate_folder for a base, into an empty accumulator, by way of the cache. */
bool accumulate_base(struct target *target, const struct loader *loader, struct located entry,
		     struct accumulator *result);

#endif
