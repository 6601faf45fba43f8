/*
 * All that decides what a deployment renders, apart from the files: its object, where its sources
 * lie, and what it takes from other objects of its cluster.
 */
#ifndef KUSTC_TOOLS_GITOPS_PLAN_H
#define KUSTC_TOOLS_GITOPS_PLAN_H

#include "tools/flux/variables.h"
#include "tools/gitops/cluster_objects.h"
#include "tools/gitops/declaration.h"
#include "tools/gitops/entry_points.h"
#include "tools/gitops/gitops_options.h"

struct source_path {
	struct str top; /* the real folder that stands for the source; "" if none does */
	struct str origin; /* what the source is known by, if that alone decides `top` */
	struct located path; /* within the source */
	struct str folder; /* the two joined */

	/* Why it is not rendered. If it has a `top`, this applies only when `folder` is missing. */
	struct str skipped;
	const struct argocd_source *argocd; /* NULL for Flux */
};

struct plan {
	/* Exactly one of these is set. */
	const struct entry_point *entry;
	const struct declaration *declaration;

	ARRAY_OF(struct source_path) sources; /* none if the object cannot be decoded */
	struct located ignore; /* the `spec.ignore` of a Flux source */
	struct flux_variables variables;
	struct argocd_settings settings;
	bool is_excluded; /* it is rendered only for its children, with no remote and no plugin */
};

/* Plans with equal keys render the same from the same files. */
struct str plan_key(struct arena *arena, const struct plan *plan);

/* Whether they differ at most in where their settings are written. */
bool plans_are_alike(struct arena *arena, const struct plan *a, const struct plan *b);

/* Adds the error `missing-path`. `problem` ends its sentence. */
void report_missing_path(struct diag *diag, const struct source_path *source, const char *problem);

/* The Flux source that an entry point itself comes from. */
struct own_source {
	struct object_key key;
	struct str top;
};

/* Makes the plans below one entry point. They live in the arena of `objects`. */
struct planner {
	const struct repository *repository;
	const struct gitops_options *options;
	const struct map *own_urls; /* the set that argocd_own_urls gives */
	struct cluster_objects objects;
	struct own_source own;
};

/* Sets `planner->own`, from what an entry point declares. Its objects must have been added. */
void flux_find_own_source(struct planner *planner, const struct entry_point *entry,
			  const struct declarations *declarations);

/* The keys of the URLs that Applications use for this repository. */
struct map argocd_own_urls(struct arena *arena, const struct repository *repository);

/* Each fills in a part of a plan whose `declaration` is set, and whose object is in `cluster`. */
void flux_plan_source(const struct planner *planner, struct str cluster, struct plan *plan);
void flux_plan_variables(const struct planner *planner, struct str cluster, struct plan *plan);
void argocd_plan(const struct planner *planner, struct str cluster, struct plan *plan);

/* Whether a branch of this name is likely to be the one that changes are merged into. */
bool is_default_branch(struct str name);

#endif
