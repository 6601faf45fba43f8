/*
 * The note `not-portable`. A root that uses schemas is built a second time, with the schemas as
 * kustomize would have them, and the two results are compared. Private to this folder.
 */
#ifndef KUSTC_KUSTOMIZE_RENDER_PORTABILITY_H
#define KUSTC_KUSTOMIZE_RENDER_PORTABILITY_H

#include "kube/schema/kustomize_view.h"
#include "kustomize/render/target.h"

/* How kustomize fares with the schemas of a root. Set `has_flags` and zero the rest. */
struct emulation {
	bool has_flags; /* the command line gave schemas, which kustomize would lack */
	struct schema_needs needs;
	bool has_chosen; /* a file or a version, for the part of the root at hand */
	struct located unreadable; /* the file chosen, if kustomize fails once it loads it */
	struct located refusal; /* why and where kustomize stops, if it does */
	struct located cause; /* the first schema that kustomize ignores, and why */
	struct located chosen; /* the file that it uses, and how */
};

/* Returns the schemas with which a root, or a part of one, starts. */
const struct schemas *emulation_start(struct target *target);

/* Does what kustomize does with the target's `openapi`. Returns false where kustomize refuses. */
bool emulation_use_schemas(struct target *target, struct resource_set *set);

/* Call this when a root, or a part of one, is built. Returns false where kustomize has failed. */
bool emulation_finish(struct emulation *emulation);

/* Returns whether it has added the note. `theirs` is NULL if the second build failed. */
bool report_if_not_portable(struct diag *diag, const struct emulation *emulation,
			    const struct resource_set *ours, const struct resource_set *theirs);

#endif
