/*
 * The patterns of a `.sourceignore`. They are gitignore's as go-git reads them, so a pattern that
 * matches a folder matches all inside it, and a later `!` can bring a file back from such a folder.
 * Upstream: sourceignore/gitignore/pattern.go in fluxcd/pkg.
 */
#ifndef KUSTC_TOOLS_FLUX_IGNORE_PATTERNS_H
#define KUSTC_TOOLS_FLUX_IGNORE_PATTERNS_H

#include "base/diag/source.h"

/* A hashed bit for each pair of neighbouring bytes in a text, to rule most patterns out quickly. */
struct pair_bits {
	uint64_t words[4];
};

struct ignore_pattern {
	struct str line; /* as written */
	struct str glob; /* without the `!` and the final slash */
	struct pair_bits tail; /* of the literal text at its end, which each match contains */
	bool includes; /* it starts with `!` */
	bool folders_only;
	bool is_anchored; /* it has a slash, so it is a path and not a name at any depth */
};

struct ignore_patterns {
	ARRAY_MEMBERS(struct ignore_pattern);
	struct str origin; /* where they were written, for messages */
};

/* Reads a pattern from each line that is neither blank nor a comment. The result borrows `text`. */
struct ignore_patterns ignore_patterns_read(struct arena *arena, struct str origin,
					    struct str text);

/* The last pattern that matches, or NULL. `path` is clean, and relative to the patterns' folder. */
const struct ignore_pattern *ignore_patterns_match(const struct ignore_patterns *patterns,
						   struct str path, bool is_folder);

#endif
