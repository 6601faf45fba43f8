/* Replacing what is secret in a resource that is about to be printed. */
#ifndef KUSTC_KUBE_SECRET_MASK_H
#define KUSTC_KUBE_SECRET_MASK_H

#include "kube/secret/values.h"

/*
 * Puts `mask` in place of each marked node (see secret.h), and of each part of a string that is
 * secret by text.h. A masked key also gets a number, to keep it apart from others.
 */
void secret_mask(struct arena *arena, const struct secret_values *values, struct node *root,
		 struct str mask);

/*
 * Does so in two versions of a resource, with masks that show which secrets changed. Either version
 * may be NULL. Returns whether anything was replaced.
 */
bool secret_mask_versions(struct arena *arena, const struct secret_values *values,
			  struct node *before, struct node *after);

#endif
