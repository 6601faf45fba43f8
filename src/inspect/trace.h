/* A record of a build: its steps, and each state that each resource went through. */
#ifndef KUSTC_INSPECT_TRACE_H
#define KUSTC_INSPECT_TRACE_H

#include "build/build.h"
#include "util/map.h"

struct traced_step {
	struct str name;
	struct pos pos;
};

/* Whether what it writes comes from other resources. */
static inline bool step_copies_values(const struct traced_step *step)
{
	return str_is(step->name, "replacements") || str_is(step->name, "ReplacementTransformer") ||
	       str_is(step->name, "vars");
}

struct version {
	uint32_t step; /* the id of the step that left the resource so */
	struct resource_id id;
	const struct node *root; /* NULL if it deleted the resource */
};

struct traced_resource {
	const struct resource *live;
	ARRAY_OF(struct version) versions; /* oldest first; at least one */
	bool in_output;
};

/* Set `arena`, which owns the record, and zero the rest. */
struct trace {
	struct arena *arena;
	ARRAY_OF(struct traced_step) steps;
	ARRAY_OF(struct traced_resource *) resources; /* in the order they first appeared */
	struct map by_address;
};

/* Builds `request.target` and records it. `request.arena` must last as long as the record. */
bool trace_build(struct trace *trace, struct builder *builder, struct build_request request);

static inline const struct traced_step *trace_step(const struct trace *trace, uint32_t id)
{
	return &trace->steps.items[id - 1];
}

/* The last version in which the resource existed. */
static inline const struct version *traced_last(const struct traced_resource *resource)
{
	const struct version *last = &resource->versions.items[resource->versions.count - 1];

	return last->root ? last : last - 1;
}

#endif
