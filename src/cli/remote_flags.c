#include "cli/remote_flags.h"

#include <stdlib.h>

#include "cli/console.h"

/* In a partial clone, any git command may fetch an object. No protocol is named, so none can. */
void remote_flags_restrain_git(const struct remote_flags *flags)
{
	if (flags->offline)
		setenv("GIT_ALLOW_PROTOCOL", "", 1);
}

bool remote_flags_apply(const struct remote_flags *flags, struct storage disk, struct diag *diag,
			struct cache **cache)
{
	*cache = flags->cache.len ? cache_open(disk.fs, diag, flags->cache) : NULL;
	remotes_configure(disk.remotes,
			  (struct remote_options){*cache, flags->offline, flags->connections});
	return *cache || !flags->cache.len;
}

/* A build stops at its first error, which names only one of the remotes that it lacks. */
static void list_missing(const struct str_list *missing)
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};

	warning_at(&diag, NULL, NO_POS, "%zu remotes are missing, and --offline is set",
		   missing->count);
	diag_hint(&diag, "they are:\n%s", str_join(&arena, missing, STR("\n")).ptr);
	console_report(&diag, false);
	arena_release(&arena);
}

void remote_flags_warn(struct storage disk, struct cache *cache)
{
	const struct str_list *missing = remotes_missing(disk.remotes);
	struct str failure = cache ? cache_write_failure(cache) : STR("");

	if (missing->count > 1)
		list_missing(missing);
	if (failure.len)
		console_warning("%s", failure.ptr);
}
