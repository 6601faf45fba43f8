/*
 * What is secret in a tree, by its place. In a Secret that is everything but a short list of
 * harmless fields, so that a value under a misspelt or misindented key is secret too.
 */
#ifndef KUSTC_KUBE_SECRET_CLASSIFY_H
#define KUSTC_KUBE_SECRET_CLASSIFY_H

#include "yaml/tree/node.h"

struct secret_visitor {
	/*
	 * `secret` is a value or a key, with all that is inside it. `key` is the key that the value
	 * stands under, or NULL.
	 */
	void (*found)(void *context, const struct node *key, struct node *secret);
	void *context;
};

/*
 * Visits what is secret in `root`: in Secrets at any depth, in patches to Secrets, and in the
 * settings of their generators. With `is_secret`, `root` counts as a Secret whatever its kind.
 */
void secret_classify(struct node *root, bool is_secret, struct secret_visitor visitor);

#endif
