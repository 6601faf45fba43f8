/*
 * What a plan renders. Each is rendered once, however many passes, clusters and revisions come to
 * the same plan, so no rendering may be changed.
 */
#ifndef KUSTC_TOOLS_GITOPS_RENDERING_H
#define KUSTC_TOOLS_GITOPS_RENDERING_H

#include "tools/gitops/source_builders.h"
#include "tools/repo/changes.h"
#include "tools/repo/root_jobs.h"

struct rendering {
	struct plan plan;
	enum root_status status; /* ROOT_SKIPPED if none of its sources is rendered */
	struct str_list skipped; /* why, for each source that is not */
	struct diag diag;
	struct load_log log;
	bool lacks_path; /* it failed for that reason */

	/* With these it can be built again. `source` is NULL if no source is local. */
	struct root root;
	const struct source_builder *source;

	/*
	 * If it failed for `log.needs`, it has been built again with those left out. That gives
	 * `log` and, unless it failed too, `partial` and `declarations`.
	 */
	bool has_partial;
	struct resource_set partial;

	/* Otherwise these are empty unless it is ROOT_DONE. */
	struct resource_set resources;
	struct declarations declarations;
	struct located_list unresolved; /* the variables that stayed as written */
};

/* The objects that it is known to put into its cluster. */
static inline const struct resource_set *rendering_objects(const struct rendering *rendering)
{
	return rendering->has_partial ? &rendering->partial : &rendering->resources;
}

/* Set `builders`, and optionally `later` and `changes`. Zero the rest. For one thread. */
struct renderer {
	struct source_builders builders; /* its arena owns the renderings */

	/* For a git revision: the renderer of the work tree, and what has changed in between. */
	const struct renderer *later;
	struct changes *changes;

	struct map by_key;
	ARRAY_OF(struct rendering *) pending;
	struct build_plan *plan; /* of those that are pending */
};

/* The result is filled in by the next renderer_run, unless it has been before. */
const struct rendering *renderer_request(struct renderer *renderer, const struct plan *plan);

/* Renders what is pending, in parallel. */
void renderer_run(struct renderer *renderer);

#endif
