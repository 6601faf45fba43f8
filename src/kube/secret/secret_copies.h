/*
 * Tracks the values that replacements and vars copy out of Secrets, so that a diff can mask them.
 * The mark is kept in a scalar's `source`, because that survives when a step remakes the node.
 */
#ifndef KUSTC_KUBE_SECRET_SECRET_COPIES_H
#define KUSTC_KUBE_SECRET_SECRET_COPIES_H

#include "kube/resource/resource.h"

/* Marks `field`, found at the path `parts` of `holder`, if it is part of a Secret's data. */
void secret_mark_source(struct step *step, const struct resource *holder,
			const struct str_list *parts, struct node *field);

/* Marks each scalar of `node`. */
void secret_mark(struct step *step, struct node *node);

/* Whether any scalar of `node` is marked. */
bool secret_is_marked(const struct node *node);

#endif
