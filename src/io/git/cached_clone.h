/*
 * Clones that a cache keeps between runs. One that is found there is read in place, through an fs
 * of its own, and its folder stays absent until a program needs it. If the entry turns out to be
 * damaged, the same commit is fetched into that folder, and reading goes on there.
 */
#ifndef KUSTC_IO_GIT_CACHED_CLONE_H
#define KUSTC_IO_GIT_CACHED_CLONE_H

#include "io/cache/cache.h"
#include "io/git/clone.h"

/* The same for all URLs that one clone serves. */
struct str cached_clone_key(struct arena *arena, const struct git_url *url);

/* Whether the ref still names what the entry holds. This asks the server. */
bool cached_clone_is_current(struct archive *entry, struct arena *arena,
			     const struct clone_request *request);

/* Keeps a clone that nothing has written to yet. */
void cached_clone_store(struct cache *cache, struct arena *arena, const struct git_url *url,
			const struct clone *clone);

/*
 * The result lives in `arena` and borrows the rest, but not `request` itself. The caller closes its
 * fs. With `offline`, reading a damaged part fails with FS_DAMAGED.
 */
const struct clone *cached_clone_open(struct cache *cache, struct archive *entry,
				      struct arena *arena, const struct clone_request *request,
				      bool offline);

/* Makes sure that the folder of any clone exists. Returns 0 or an errno value. */
int clone_put_on_disk(const struct clone *clone);

#endif
