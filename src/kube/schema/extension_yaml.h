/* In protobuf, the value of an extension is YAML text. */
#ifndef KUSTC_KUBE_SCHEMA_EXTENSION_YAML_H
#define KUSTC_KUBE_SCHEMA_EXTENSION_YAML_H

#include "base/core/buf.h"
#include "yaml/tree/node.h"

/* A tree in `arena` that borrows from `yaml`. NULL if it is empty or does not parse. */
const struct node *extension_yaml_read(struct arena *arena, struct str yaml);

/* Appends `text` as a string, quoted unless it is a plain word, and ends the line. */
void extension_yaml_add_string(struct buf *yaml, struct str text);

#endif
