/* One generator or transformer at work. Every write to a resource takes the step that makes it. */
#ifndef KUSTC_YAML_EDIT_STEP_H
#define KUSTC_YAML_EDIT_STEP_H

#include "base/diag/diag.h"

struct resource;

/* Is told what happens within the steps of a traced build. */
struct step_observer {
	void *context;

	/* The step has added, deleted or written to the resource. It may say so more than once. */
	void (*touch)(void *context, const struct resource *resource);

	/* Returns a new id, for what the writer `id` makes out of the value at `source`. */
	uint32_t (*copy)(void *context, uint32_t id, struct pos source);
};

struct step {
	struct arena *arena; /* owns what the step makes */
	struct diag *diag;
	struct pos pos; /* of the setting behind the step; new values get this position */
	uint32_t id; /* stamped on what it writes; 0 unless the build is being traced */
	bool lints; /* it also reports probable mistakes, as SEVERITY_LINT */
	bool in_component; /* a component's entries may match nothing in some of its users */
	bool keeps_hash_layout; /* it edits node for node as kustomize does; see hash_layout.h */
	const struct step_observer *observer; /* NULL unless the build is being traced */
};

static inline void step_touch(const struct step *step, const struct resource *resource)
{
	if (step->observer)
		step->observer->touch(step->observer->context, resource);
}

/* Call this on a copy of a step, before it writes what it has taken from the value at `source`. */
static inline void step_copy_from(struct step *step, struct pos source)
{
	if (step->observer)
		step->id = step->observer->copy(step->observer->context, step->id, source);
}

#endif
