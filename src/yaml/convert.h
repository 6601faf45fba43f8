/*
 * The effects of kustomize's trips through JSON, worked on the tree so that positions survive.
 * Each changes `root` in place, sorts its keys and unshares its nodes.
 */
#ifndef KUSTC_YAML_CONVERT_H
#define KUSTC_YAML_CONVERT_H

#include "yaml/node.h"
#include "yaml/step.h"

/* Decoded, written as JSON and read again, as the items of a List are. Upstream: RNode.Map. */
bool yaml_convert_list(struct step *step, struct node *root);

/* As yaml_print and a read of its output would leave it: what a plugin is given. */
bool yaml_convert_printed(struct step *step, struct node *root);

#endif
