/*
 * The effects of kustomize's trips through JSON, worked on the tree so that positions survive.
 * Each changes `root` in place, sorts its keys and unshares its nodes.
 */
#ifndef KUSTC_YAML_EDIT_CONVERT_H
#define KUSTC_YAML_EDIT_CONVERT_H

#include "yaml/edit/step.h"
#include "yaml/tree/node.h"

/* Decoded, written as JSON and read again, as the items of a List are. Upstream: RNode.Map. */
bool yaml_convert_list(struct step *step, struct node *root);

/* As yaml_print and a read of its output would leave it: what a plugin is given. */
bool yaml_convert_printed(struct step *step, struct node *root);

/* Reprinted and written as JSON: each scalar is typed, and spelled as in JSON. */
bool yaml_convert_to_json(struct step *step, struct node *root);

/* The same for a tree from yaml_read_settings, where there is no reprint. */
bool yaml_convert_settings_to_json(struct step *step, struct node *root);

/* From such a tree back to a resource, by way of doubles. Upstream: RNode.UnmarshalJSON. */
bool yaml_convert_from_json(struct step *step, struct node *root);

#endif
