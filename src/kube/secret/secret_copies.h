/*
 * Keeping track of what replacements and vars copy out of Secrets, so that a diff can mask it. The
 * mark is on the source of a scalar's position, since that survives when a step remakes the node.
 */
#ifndef KUSTC_KUBE_SECRET_SECRET_COPIES_H
#define KUSTC_KUBE_SECRET_SECRET_COPIES_H

#include "kube/resource/resource.h"

/* Marks `field`, found at the path `parts` of `holder`, if it is of the data of a Secret. */
void secret_mark_source(struct step *step, const struct resource *holder,
			const struct str_list *parts, struct node *field);

/* Marks each scalar of `node`. */
void secret_mark(struct step *step, struct node *node);

bool secret_is_marked(const struct node *node);

#endif
