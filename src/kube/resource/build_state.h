/*
 * Kustomize keeps a resource's history and flags in internal annotations, where some steps can see
 * and change them. We keep them in `struct build_state`, and move them into the tree only around
 * such a step. A tree whose hash layout is tracked also holds them all the time, because its name
 * hash covers them. Upstream: api/resource/resource.go.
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

/* Writes `state` into the annotations of `root`, which is the resource's tree or a copy of it. */
bool build_state_expose(struct step *step, const struct build_state *state, struct node *root);

/* Call this after a change to `state`. It updates `root`, if its hash layout is tracked. */
bool build_state_mirror(struct step *step, const struct build_state *state, struct node *root);

/* Returns the resource's tree, or if `with_state`, an exposed copy of it. NULL after an error. */
struct node *build_state_view(struct step *step, const struct resource *resource, bool with_state);

/* Undoes build_state_expose: moves the internal annotations back into the resource's state. */
bool build_state_absorb(struct step *step, struct resource *resource);

/* Removes the annotations that only a build uses, such as file indexes that plugins add. */
void build_state_strip(struct step *step, struct node *root);

#endif
