/*
 * Kustomize keeps a resource's history and flags in internal annotations, where some steps can
 * see and change them. We keep them in the struct, and move them into the tree only around
 * such a step. An imprinted tree holds them all the time as well, since its hash covers them.
 * Upstream: api/resource/resource.go.
 */
#ifndef KUSTC_KUBE_RESOURCE_BUILD_STATE_H
#define KUSTC_KUBE_RESOURCE_BUILD_STATE_H

#include "kube/resource/resource.h"

#define INTERNAL_PREFIX "internal.config.kubernetes.io/"

static inline bool build_state_is_empty(const struct build_state *state)
{
	return !state->history && !state->prefixes && !state->suffixes && !state->behavior &&
	       !state->flags;
}

/* Whether `text`, a key, path or selector, names an internal annotation. */
bool build_state_is_mentioned(struct str text);

/* Whether a JSON patch keeps this annotation whatever it does to the others. */
bool build_state_survives_patch(struct str key);

/* Writes the books into the annotations of `root`, which is the resource's tree or a copy. */
bool build_state_expose(struct step *step, const struct build_state *state, struct node *root);

/* Call this after a change to the books. It repeats the change in `root`, if that is imprinted. */
bool build_state_mirror(struct step *step, const struct build_state *state, struct node *root);

/* The resource's tree, or if `with_state` a copy that shows them. NULL after an error. */
struct node *build_state_view(struct step *step, const struct resource *resource, bool with_state);

/* The reverse: the books become what the annotations say, and those annotations go. */
bool build_state_absorb(struct step *step, struct resource *resource);

/* Removes the annotations that only a build uses, such as file indexes that plugins add. */
void build_state_strip(struct step *step, struct node *root);

#endif
