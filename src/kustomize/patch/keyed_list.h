/*
 * A list whose items are found and replaced by their key values, as ElementMatcher and
 * ElementSetter do in kyaml/yaml/fns.go. Private to this folder.
 */
#ifndef KUSTC_KUSTOMIZE_PATCH_KEYED_LIST_H
#define KUSTC_KUSTOMIZE_PATCH_KEYED_LIST_H

#include "base/core/map.h"
#include "yaml/edit/step.h"
#include "yaml/tree/node.h"

/* Between keyed_list_open and keyed_list_close, a removed item leaves a NULL in the list. */
struct keyed_list {
	struct step *step;
	struct str name; /* of the list, for messages */
	struct str_list keys; /* in a list of scalars the one key is "", for the item itself */
	struct node *list; /* may be NULL */
	bool indexed; /* only if no item can take another value for the first key */

	/* Set by keyed_list_open. */
	struct map by_first_value;
	bool may_hold_gone;
};

static inline const struct node *item_key(const struct node *item, struct str key)
{
	return key.len ? node_get(item, key) : item;
}

void keyed_list_open(struct keyed_list *keyed);
void keyed_list_close(struct keyed_list *keyed);

/* The first item with each value that is not ""; if all are, the first with blank keys. */
struct node *keyed_list_find(const struct keyed_list *keyed, const struct str_list *values);

void keyed_list_append(struct keyed_list *keyed, struct node *item);

/*
 * Puts `item` in each slot that matches `values`, or at the end; a NULL `item` removes them.
 * A blank value matches any. With no values at all, everything else goes.
 */
bool keyed_list_put(struct keyed_list *keyed, struct node *item, const struct str_list *values);

#endif
