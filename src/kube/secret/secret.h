/* What is secret in a resource. */
#ifndef KUSTC_KUBE_SECRET_SECRET_H
#define KUSTC_KUBE_SECRET_SECRET_H

#include "yaml/tree/node.h"

/*
 * Whether a message may quote `node` or any part of it. The node may be a value, a key or a whole
 * collection, and must be the resource's own node or a copy of it. NULL gives true.
 */
bool secret_may_quote(const struct node *node);

#endif
