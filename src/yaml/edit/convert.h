/*
 * kustomize converts resources to JSON and back at several points. These functions have the same
 * effects on a tree but write no text, so that positions survive. Each changes `root` in place,
 * sorts its keys and unshares its nodes.
 */
#ifndef KUSTC_YAML_EDIT_CONVERT_H
#define KUSTC_YAML_EDIT_CONVERT_H

#include "yaml/edit/step.h"
#include "yaml/tree/node.h"

/* Converts to JSON and back, as happens to the items of a List. Upstream: RNode.Map. */
bool yaml_convert_list(struct step *step, struct node *root);

/* Leaves the tree as if yaml_print's output had been read back. A plugin is given this. */
bool yaml_convert_printed(struct step *step, struct node *root);

/* Converts to JSON after the reprint (see decode.h), which types and respells each scalar. */
bool yaml_convert_to_json(struct step *step, struct node *root);

/* Like yaml_convert_to_json for a tree from yaml_read_settings, which is not reprinted. */
bool yaml_convert_settings_to_json(struct step *step, struct node *root);

/* Converts JSON back to a resource, taking numbers as doubles. Upstream: RNode.UnmarshalJSON. */
bool yaml_convert_from_json(struct step *step, struct node *root);

#endif
