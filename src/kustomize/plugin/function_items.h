/*
 * The annotations that kyaml puts on the items of a ResourceList and takes off those that come
 * back. Private to this folder. Upstream: kyaml/kio/kio.go, kyaml/kio/kioutil/kioutil.go and
 * kyaml/fn/runtime/runtimeutil/runtimeutil.go.
 */
#ifndef KUSTC_KUSTOMIZE_PLUGIN_FUNCTION_ITEMS_H
#define KUSTC_KUSTOMIZE_PLUGIN_FUNCTION_ITEMS_H

#include "yaml/edit/edit.h"

/* Sets an annotation as kyaml does: last and in single quotes, unless it is there already. */
bool item_annotate(struct step *step, struct node *item, struct str key, struct str value);

/* Annotates each item with its index and ids. */
bool items_mark(struct step *step, const struct node_list *items);

bool item_has_id(const struct node *item);

/* Removes those annotations from an item that came back, and gives it a path if it has none. */
bool item_unmark(struct step *step, struct node *item, const struct node_list *sent,
		 const struct node *config);

#endif
