/* A record of a build: its steps, and each state that each resource went through. */
#ifndef KUSTC_TOOLS_EXPLAIN_TRACE_H
#define KUSTC_TOOLS_EXPLAIN_TRACE_H

#include "base/core/map.h"
#include "kustomize/render/build.h"

struct traced_step {
	struct str name;
	struct pos pos;
};

/* Whether the step copies values from other resources. */
static inline bool step_copies_values(const struct traced_step *step)
{
	return str_is(step->name, "replacements") || str_is(step->name, "ReplacementTransformer") ||
	       str_is(step->name, "vars");
}

struct version {
	uint32_t step; /* the id of the step that produced this version */
	struct resource_id id;
	const struct node *root; /* NULL if that step deleted the resource */
};

struct traced_resource {
	const struct resource *live;
	size_t number; /* its index in the trace; the same in each build of the same input */
	ARRAY_OF(struct version) versions; /* oldest first; at least one */
	bool in_output;
};

/* Values of `focus` that are no resource's number. */
#define FOCUS_ALL SIZE_MAX
#define FOCUS_NONE (SIZE_MAX - 1)

/* Set the first two members and zero the rest. */
struct trace {
	struct arena *arena; /* owns the record */

	/*
	 * The number of the resource whose every version is recorded, as those of Secrets always
	 * are. Other resources get a version only when their id changes, and it points to the live
	 * tree.
	 */
	size_t focus;

	ARRAY_OF(struct traced_step) steps;
	ARRAY_OF(struct traced_resource *) resources; /* in the order they first appeared */
	struct map by_address;
};

/* Builds `request.root` and records it. `request.arena` must last as long as the record. */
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
