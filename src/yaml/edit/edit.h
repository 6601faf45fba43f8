/*
 * Changes to a tree, each stamped with the step that makes it. Values are overwritten in place, so
 * every map that links a shared node sees the change. These functions also keep each node's
 * `layout_index` right, or mark it unknown, so that callers can ignore yaml/layout/hash_layout.h.
 */
#ifndef KUSTC_YAML_EDIT_EDIT_H
#define KUSTC_YAML_EDIT_EDIT_H

#include "yaml/edit/step.h"
#include "yaml/tree/node.h"

/* Makes an empty node at the step's position. */
struct node *node_make(struct step *step, enum node_kind kind);

/* Makes a scalar. A value with no position takes the step's. */
struct node *node_make_scalar(struct step *step, struct located value, enum node_tag tag);

/* Makes a string, in literal style if it has several lines. */
struct node *node_make_string(struct step *step, struct located value);

/* Makes a deep copy that counts as written by the step. */
struct node *node_make_copy(struct step *step, const struct node *original);

/* Counts a whole tree that was just read as written by the step. */
void node_stamp(struct step *step, struct node *root);

/* Succeeds if `node` is absent, null or of this kind. `what` names it in the error. */
bool node_expect(struct diag *diag, const struct node *node, enum node_kind kind, struct str what);

/* Double-quotes a plain string that YAML 1.1 would read as something else. */
void node_quote_if_needed(struct node *node);

/* Changes only the text and position of a scalar; its tag and style stay. */
void node_set_text(struct step *step, struct node *scalar, struct located value);

/* `target` becomes `value` in every respect, and takes over its children. */
void node_replace(struct step *step, struct node *target, const struct node *value);

/* Like node_replace, but `target` keeps its style, and `value` is given that style too. */
void node_overwrite(struct step *step, struct node *target, struct node *value);

/* Overwrites a scalar or null with a new scalar. Anything else is an error that names `what`. */
bool node_set_scalar(struct step *step, struct node *target, struct located value,
		     enum node_tag tag, struct str what);

/*
 * Overwrites the first field `name` of `map`, or links `value` in under a new plain key.
 * Returns the node now in the map. Upstream: FieldSetter in kyaml/yaml/fns.go.
 */
struct node *node_set_field(struct step *step, struct node *map, struct str name,
			    struct node *value);

/* Returns the value of field `name`, which is added as an empty node of `kind` if it is absent. */
struct node *node_ensure_field(struct step *step, struct node *map, struct str name,
			       enum node_kind kind);

/* Removes the first field `name`, if `map` is a map and has one. */
void node_remove_field(struct step *step, struct node *map, struct str name);

/* Closes the gaps left where a caller set values of `map` to NULL. */
void node_drop_cleared_fields(struct step *step, struct node *map);

/* Removes the items of `list` that a caller set to NULL. */
void node_drop_cleared_items(struct node *list);

/* Turns a null into an empty collection, or into a scalar with `tag` and the null's text. */
void node_fill_null(struct step *step, struct node *null, enum node_kind kind, enum node_tag tag);

/* Call this where kustomize replaces a node with an equal one, which has no line or comments. */
void node_clear_layout(struct node *node);

/* Call this where kustomize's node may differ in a way that is not printed. It rules out a hash. */
void node_mark_layout_unknown(struct node *node);

#endif
