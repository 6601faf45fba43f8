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
	bool indexed; /* set this only if no item's value for the first key can change */

	/* Set by keyed_list_open. */
	struct map by_first_value;
	bool may_hold_deleted;
};

static inline const struct node *item_key(const struct node *item, struct str key)
{
	return key.len ? node_get(item, key) : item;
}

void keyed_list_open(struct keyed_list *keyed);
void keyed_list_close(struct keyed_list *keyed);

/*
 * Returns the first item that matches every value that is not "", or NULL. If all values are "",
 * the item must have each key, with an empty value.
 */
struct node *keyed_list_find(const struct keyed_list *keyed, const struct str_list *values);

void keyed_list_append(struct keyed_list *keyed, struct node *item);

/*
 * Replaces each item that matches `values` with `item`, or appends `item` if none does. A NULL
 * `item` removes the matches. "" matches any value. With no values, the list is emptied first.
 */
bool keyed_list_put(struct keyed_list *keyed, struct node *item, const struct str_list *values);

#endif
