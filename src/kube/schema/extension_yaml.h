/* Reads and writes the values of `x-` extensions, which a protobuf schema holds as YAML text. */
#ifndef KUSTC_KUBE_SCHEMA_EXTENSION_YAML_H
#define KUSTC_KUBE_SCHEMA_EXTENSION_YAML_H

#include "base/core/buf.h"
#include "yaml/tree/node.h"

/* Returns a tree in `arena` that borrows from `yaml`, or NULL if that is empty or malformed. */
const struct node *extension_yaml_read(struct arena *arena, struct str yaml);

/* Like extension_yaml_read for a value whose type matters: `true` is a bool, and `on` is not. */
const struct node *extension_yaml_read_typed(struct arena *arena, struct str yaml);

/* Appends `text` as a string, quoted unless it is a plain word, and ends the line. */
void extension_yaml_add_string(struct buf *yaml, struct str text);

#endif
