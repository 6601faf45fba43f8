/*
 * Texts that a later tool fills in. `$NAME` and `$(NAME)` do not count here, since in a pod they
 * are for its shell and for the kubelet.
 */
#ifndef KUSTC_TOOLS_RISKS_PLACEHOLDERS_H
#define KUSTC_TOOLS_RISKS_PLACEHOLDERS_H

#include "yaml/tree/node.h"

/* Whether it is a scalar with a placeholder in it. */
bool is_unknown(const struct node *node);

/* Whether two different texts could be filled in to the same. A variable keeps its value. */
bool may_become_equal(struct str a, struct str b);

#endif
