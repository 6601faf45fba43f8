/*
 * go-yaml v3 writes an empty line before the comment that closes a document. If the document's last
 * value is a `|+` scalar, that line becomes part of it when kustomize reads the text again. The
 * comment belongs to the resource's own document, whichever patch the scalar came from.
 */
#ifndef KUSTC_YAML_WRITE_CLOSING_COMMENT_H
#define KUSTC_YAML_WRITE_CLOSING_COMMENT_H

#include "yaml/tree/node.h"

/*
 * Returns the scalar that gains such a line if it is written as a block, or NULL. `root` must have
 * `ends_in_comment`. This may parse its document again, into `scratch`.
 */
const struct node *scalar_before_closing_comment(struct arena *scratch, const struct node *root);

#endif
