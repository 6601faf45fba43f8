/* Fields as `check` names them and `explain` takes them: `spec.containers[name=app].ports[0]`. */
#ifndef KUSTC_KUBE_RESOURCE_FIELD_NAME_H
#define KUSTC_KUBE_RESOURCE_FIELD_NAME_H

#include "base/core/buf.h"
#include "yaml/tree/node.h"

/* The path to a node, innermost first, usually on the stack of a walk. NULL means the root. */
struct route {
	const struct route *outer;
	const struct node *node;
	const struct node *key; /* NULL for an item of a list */
	size_t index;
};

/* Returns the route as text, in a form that field_parse and field_find resolve. */
struct str route_format(struct arena *arena, const struct route *route);

/*
 * Splits `path` at dots and brackets; a bracketed part keeps its `[`. It also accepts `.[name=app]`
 * and `.0`, as replacements write them. Returns false if the path is empty or a bracket is open.
 */
bool field_parse(struct arena *arena, struct str path, struct str_list *parts);

/* Returns NULL if absent. A part that a map lacks is joined with later ones, for keys with dots. */
const struct node *field_find(struct arena *arena, const struct node *root,
			      const struct str_list *parts);

/* Returns a key that is spelled like the first part that `root` lacks, or "". */
struct str field_suggest(struct arena *arena, const struct node *root,
			 const struct str_list *parts);

#endif
