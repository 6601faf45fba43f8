/* Fields as `check` names them and `explain` takes them: `spec.containers[name=app].ports[0]`. */
#ifndef KUSTC_KUBE_RESOURCE_FIELD_NAME_H
#define KUSTC_KUBE_RESOURCE_FIELD_NAME_H

#include "base/core/buf.h"
#include "yaml/tree/node.h"

/* The way down to a node, innermost first, usually on the stack of a walk. NULL is the root. */
struct route {
	const struct route *outer;
	const struct node *node;
	const struct node *key; /* NULL for an item of a list */
	size_t index;
};

/* A path that field_find resolves. */
struct str route_spell(struct arena *arena, const struct route *route);

/*
 * Splits at dots and brackets; a bracketed part keeps its `[`. `.[name=app]` and `.0` are taken
 * too, as replacements write them. False if the path is empty or a bracket is left open.
 */
bool field_parse(struct arena *arena, struct str path, struct str_list *parts);

/* NULL if absent. Where a map lacks a part, the parts after it are tried as the rest of the key. */
const struct node *field_find(struct arena *arena, const struct node *root,
			      const struct str_list *parts);

/* A key near the first part that `root` lacks, or "". */
struct str field_suggest(struct arena *arena, const struct node *root,
			 const struct str_list *parts);

#endif
