/*
 * What kustomization files say about each other, learnt without building: nothing is fetched or
 * run, and a file with mistakes still tells what it can. Folders are real paths.
 */
#ifndef KUSTC_TOOLS_REPO_ROOT_GRAPH_H
#define KUSTC_TOOLS_REPO_ROOT_GRAPH_H

#include "base/os/pool.h"
#include "kustomize/load/loader.h"

bool root_graph_is_component(struct arena *arena, struct fs *fs, struct str folder);

/* Drops from `names`, which are relative to `top`, the Components and what another root uses. */
void root_graph_keep_leaves(struct fs *fs, struct str top, struct pool *pool,
			    struct str_list *names);

#endif
