/* Strategic merge, as kyaml does it. Upstream: kyaml/yaml/walk, kyaml/yaml/merge2. */
#ifndef KUSTC_KUSTOMIZE_PATCH_MERGE_H
#define KUSTC_KUSTOMIZE_PATCH_MERGE_H

#include "kube/schema/schemas.h"
#include "yaml/edit/edit.h"
#include "yaml/layout/hash_layout.h"

/*
 * Merges `patch` into the map `target` in place, and consumes the patch: its nodes are changed and
 * linked in. The walk also tidies parts that the patch never mentions, dropping keys with no value
 * and repeated list items. `*deleted` says whether the patch removes the resource. `hash_layout` is
 * NULL unless the hash layout of both trees is tracked.
 */
bool merge_patch(struct step *step, const struct schemas *schemas, struct hash_layout *hash_layout,
		 struct node *target, struct node *patch, bool *deleted);

/* The first key in `node` that is a patch directive, such as `$patch`, or NULL. */
const struct node *merge_find_directive(const struct node *node);

#endif
