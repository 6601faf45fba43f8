/* Where deployments may start: what someone could have applied to a cluster by hand. */
#ifndef KUSTC_TOOLS_GITOPS_ENTRY_POINTS_H
#define KUSTC_TOOLS_GITOPS_ENTRY_POINTS_H

#include "kube/schema/schemas.h"
#include "tools/gitops/repository.h"

enum entry_kind {
	ENTRY_KUSTOMIZATION, /* it includes a declaring file, and no other kustomization uses it */
	ENTRY_FOLDER, /* a cluster's folder, with all that Flux would find in and below it */
	ENTRY_FILES, /* manifests of one folder that no kustomization names */
};

/* Paths are real. */
struct entry_point {
	enum entry_kind kind;
	struct str name; /* its folder or its only file, relative to the top */
	struct str folder;
	struct str_list files; /* whoever reads all of these has it as a part */
	struct str_list siblings; /* for ENTRY_FILES, the other manifests that belong to it */
	bool is_flux;
	bool is_cluster; /* by its place or its content, it is all that one cluster starts from */
	bool is_among_clusters; /* it lies below `clusters/`, as a cluster or as a part of one */
	bool is_named; /* a file elsewhere declares a deployment whose path holds it */
};

struct entry_points {
	ARRAY_MEMBERS(struct entry_point);
};

/*
 * Many of these turn out to be reached from another, which only rendering can show. So they come
 * with the likeliest first, and otherwise in the order of their names. They live in `arena`.
 */
struct entry_points entry_points_find(struct arena *arena, const struct repository *repository,
				      const struct schemas *schemas);

#endif
