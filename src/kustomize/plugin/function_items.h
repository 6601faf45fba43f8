/*
 * Private to the plugins: the annotations that kyaml puts on the items of a ResourceList, and what
 * it makes of those that come back. Upstream: kyaml/kio/kio.go, kyaml/kio/kioutil/kioutil.go and
 * kyaml/fn/runtime/runtimeutil/runtimeutil.go.
 */
#ifndef KUSTC_KUSTOMIZE_PLUGIN_FUNCTION_ITEMS_H
#define KUSTC_KUSTOMIZE_PLUGIN_FUNCTION_ITEMS_H

#include "yaml/edit/edit.h"

/* Sets an annotation as kyaml does: last and in single quotes, unless it is there already. */
bool item_annotate(struct step *step, struct node *item, struct str key, struct str value);

/* Gives each item its index and ids. */
bool items_mark(struct step *step, const struct node_list *items);

bool item_has_id(const struct node *item);

/* Takes those marks off an item that a function returned, and gives it a path if it has none. */
bool item_unmark(struct step *step, struct node *item, const struct node_list *sent,
		 const struct node *config);

#endif
