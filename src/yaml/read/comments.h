/* Comments that change the output, which libyaml does not report. Private to the readers. */
#ifndef KUSTC_YAML_READ_COMMENTS_H
#define KUSTC_YAML_READ_COMMENTS_H

#include "yaml/tree/node.h"

/* Sets `schema_comment` in a document that was read from bytes [start, end) of its source. */
void comments_mark_schemas(struct node *root, size_t start, size_t end);

/*
 * Sets `comment_follows` on the last block scalar of a document, or does nothing if it is NULL.
 * The scalar ends at `start` in `piece`.
 */
void comments_mark_final(struct node *scalar, struct str piece, size_t start, size_t document_end);

#endif
