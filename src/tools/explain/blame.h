/* Which step wrote each value of a resource, worked out by comparing its versions. */
#ifndef KUSTC_TOOLS_EXPLAIN_BLAME_H
#define KUSTC_TOOLS_EXPLAIN_BLAME_H

#include "tools/explain/trace.h"

struct write {
	uint32_t step;
	struct pos pos; /* of the value if the step took it from a file, else of the step */
};

struct blame {
	const struct trace *trace;

	/* Copies, typed as they would be printed. Each node's `writer` is an index of `writes`. */
	ARRAY_OF(struct version) versions;
	ARRAY_OF(struct write) writes;
};

/* The result lives in the trace's arena. */
struct blame blame_resource(const struct trace *trace, const struct traced_resource *resource);

/* The last write to `node` or to anything within it. */
static inline struct write blame_write(const struct blame *blame, const struct node *node)
{
	return blame->writes.items[node->writer];
}

#endif
