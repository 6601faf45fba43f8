/* What the two files that find entry points share. Private to this folder. */
#ifndef KUSTC_TOOLS_GITOPS_ENTRY_FINDER_H
#define KUSTC_TOOLS_GITOPS_ENTRY_FINDER_H

#include "base/core/map.h"
#include "tools/gitops/entry_points.h"

struct entry_finder {
	struct arena *arena;
	const struct repository *repository;
	struct fs *fs;
	const struct schemas *schemas;
	struct map users; /* from a path to the kustomizations that include it */
	struct map kustomized; /* the set of folders that have a kustomization */
	struct map patches; /* a set of paths */
	struct map synced; /* the set of folders that a FluxInstance applies */
	struct map visited; /* the set of folders and files that belong to an entry point */
	struct entry_points found;
};

/* The entry's `name` is a real path, or "" for that of its folder. */
void finder_add_entry(struct entry_finder *finder, struct entry_point entry);

bool finder_is_below_clusters(const struct entry_finder *finder, struct str folder);

void finder_add_loose_files(struct entry_finder *finder);

#endif
