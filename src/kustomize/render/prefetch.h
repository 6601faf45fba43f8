/*
 * Fetching remotes side by side. When a build first has to wait for the network, the kustomizations
 * of its plan are searched for remotes, and those are fetched at once. The builds then go on in
 * their usual order, and meet the results and errors that the `remotes` remember.
 */
#ifndef KUSTC_KUSTOMIZE_RENDER_PREFETCH_H
#define KUSTC_KUSTOMIZE_RENDER_PREFETCH_H

#include "kustomize/render/build.h"

struct planned_build {
	const struct builder *builder;
	const struct root *root;
};

struct planned_builds {
	ARRAY_MEMBERS(struct planned_build);
};

/* Is called at most once, on any thread, while some of the builds are under way. */
typedef void build_lister(const void *context, struct arena *arena, struct planned_builds *builds);

/* The builds that are about to run together. Each result lives in `arena`. */
struct build_plan *build_plan_new(struct arena *arena, build_lister *list, const void *context);
struct build_plan *build_plan_of_roots(struct arena *arena, const struct builder *builder,
				       struct root_list roots);

/* Fetches for the request's plan, or else for its root. It does so once for each plan. */
void prefetch_for(const struct builder *builder, const struct build_request *request);

#endif
