/* Trees to YAML as kyaml's encoder writes them: order and styles kept, lines never folded. */
#ifndef KUSTC_YAML_EMIT_H
#define KUSTC_YAML_EMIT_H

#include "util/buf.h"
#include "yaml/node.h"

/* Appends one document, ending in a line feed. Upstream: RNode.String. */
void yaml_emit(struct buf *out, const struct node *root);

#endif
