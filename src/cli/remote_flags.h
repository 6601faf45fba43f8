/* The flags on how remotes are fetched and kept, for every command that builds. */
#ifndef KUSTC_CLI_REMOTE_FLAGS_H
#define KUSTC_CLI_REMOTE_FLAGS_H

#include "cli/command.h"
#include "kustomize/load/remotes.h"

#define CACHE_VARIABLE "KUSTC_CACHE"

struct remote_flags {
	struct str cache;
	bool offline;
	unsigned connections;
};

/* Rows of a flag table, for the `struct remote_flags` that is `member` of `type`. */
/* clang-format off */
#define REMOTE_FLAGS(type, member)                                                      \
	{"cache", 0, STRING_FLAG(type, member.cache), "DIR",                            \
	 "keep remote bases, files and charts in this folder between runs",             \
	 .variable = CACHE_VARIABLE},                                                   \
	{"offline", 0, BOOL_FLAG(type, member.offline), NULL,                           \
	 "fetch nothing, and take remotes from the cache as they are"},                 \
	{"connections", 0, COUNT_FLAG(type, member.connections), "N",                   \
	 "fetch at most this many remotes at once, rather than 32"}
/* clang-format on */

/* Keeps git from connecting under --offline. Call this before git runs or a thread starts. */
void remote_flags_restrain_git(const struct remote_flags *flags);

/* Configures the remotes of `disk`. `*cache` is NULL, or the caller closes it after the disk. */
bool remote_flags_apply(const struct remote_flags *flags, struct storage disk, struct diag *diag,
			struct cache **cache);

/* Prints what concerns the whole run and no one build, so `--strict` does not count it. */
void remote_flags_warn(struct storage disk, struct cache *cache);

#endif
