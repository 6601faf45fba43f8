/*
 * Which step wrote each value of a resource, worked out by comparing each version with the one
 * before. Versions that will not be shown are freed as the build goes on.
 */
#ifndef KUSTC_TOOLS_EXPLAIN_BLAME_H
#define KUSTC_TOOLS_EXPLAIN_BLAME_H

#include "kube/secret/values.h"
#include "tools/explain/trace.h"

struct write {
	uint32_t step;
	struct pos pos; /* of the value if the step took it from a file, else of the step */
	uint32_t copy; /* the id under which a replacement or var wrote it, or 0; see traced_step */
};

/* Set `trace` and zero the rest. */
struct blame {
	const struct trace *trace;

	/*
	 * Copies, typed as they would be printed, of the last version and of each that changed the
	 * id or the field in focus. Each node's `writer` is an index of `writes`.
	 */
	ARRAY_OF(struct version) versions;
	ARRAY_OF(struct write) writes;
	const struct secret_values *credentials; /* set by blame_find_credentials */

	/* The rest is private. */
	struct arena last_arena; /* owns the last version, unless that is kept */
	bool keeps_last;
	const struct node *field; /* as of its last change */
};

/* Adds the next version. Its tree is not borrowed. */
void blame_add_version(struct blame *blame, struct version version);

/* Call this after the last version. The trace's arena then owns everything. */
void blame_finish(struct blame *blame);

/* Collects the credentials of the whole build, for masking. */
void blame_find_credentials(struct blame *blame);

/* Whether the step of a version set, changed or removed a field. Either node may be NULL. */
bool blame_is_change(const struct blame *blame, uint32_t step, const struct node *before,
		     const struct node *now);

/* The last write to `node` or to anything within it. */
static inline struct write blame_write(const struct blame *blame, const struct node *node)
{
	return blame->writes.items[node->writer];
}

#endif
