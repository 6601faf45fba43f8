/* Trees to YAML as kyaml's encoder writes them: order and styles kept, lines never folded. */
#ifndef KUSTC_YAML_LAYOUT_EMIT_H
#define KUSTC_YAML_LAYOUT_EMIT_H

#include "base/core/buf.h"
#include "yaml/read/node_syntax.h"

/* Appends one document, ending in a line feed. Upstream: RNode.String. */
void yaml_emit(struct buf *out, const struct node *root);

/* Like yaml_emit, with comments, anchors and aliases. The tree may have been edited. */
void yaml_emit_document(struct buf *out, const struct syntax_document *document);

#endif
