/* A record of a build: its steps, and what they did to each resource. */
#ifndef KUSTC_TOOLS_EXPLAIN_TRACE_H
#define KUSTC_TOOLS_EXPLAIN_TRACE_H

#include "base/core/map.h"
#include "kustomize/render/build.h"

struct traced_step {
	struct str name;
	struct pos pos;

	/*
	 * A replacement or var writes under an id of its own, which says where its value was.
	 * `parent` is the id that it had before. Only a text with several vars has a parent with a
	 * source.
	 */
	uint32_t parent; /* 0 for a step of the build */
	struct pos source;
};

struct version {
	uint32_t step; /* the id of the step that produced this version */
	struct resource_id id;
	const struct node *root; /* NULL if that step deleted the resource */
};

struct traced_resource {
	const struct resource *live;
	size_t number; /* its index in the trace; the same in each build of the same input */

	/*
	 * Oldest first; at least one. A Secret has a copy of each of its states, so that its former
	 * values can be masked too. Any other resource has a version for each id, with the live
	 * tree.
	 */
	ARRAY_OF(struct version) versions;
	struct blame *blame; /* NULL unless the trace follows it */
	bool in_output;

	/* Private: a copy of the tree that `blame` was last given, to tell when it changes. */
	const struct node *blamed;
	struct arena blamed_arena;
};

/* Which resources to work out the blame for, and for which field. */
struct trace_focus {
	/* Is asked after each change of a resource, until it says yes. NULL follows none. */
	bool (*follows)(const void *context, const struct traced_resource *resource);
	const void *context;
	struct str_list field; /* see field_parse; empty if only the last version is wanted */
};

/* Set the first two members and zero the rest. */
struct trace {
	struct arena *arena; /* owns the record */
	struct trace_focus focus;
	ARRAY_OF(struct traced_step) steps;
	ARRAY_OF(struct traced_resource *) resources; /* in the order they first appeared */
	ARRAY_OF(const struct resource *) touched; /* by the steps that are running */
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
