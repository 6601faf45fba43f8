/* Hiding the values of Secrets in a diff, while still showing which of them changed. */
#ifndef KUSTC_KUBE_SECRET_MASK_H
#define KUSTC_KUBE_SECRET_MASK_H

#include "yaml/tree/node.h"

/*
 * Replaces, in two versions of a resource, each value under the `data` or `stringData` of a Secret
 * at any depth, each copy of one, and each string that holds a Secret's manifest. Either version
 * may be NULL. Returns whether anything was replaced.
 */
bool mask_secrets(struct arena *arena, struct node *before, struct node *after);

#endif
