/* Comments that hold a schema, which libyaml does not report. Private to the readers. */
#ifndef KUSTC_YAML_COMMENTS_H
#define KUSTC_YAML_COMMENTS_H

#include "yaml/node.h"

/* Sets `schema_comment` in a document that was read from bytes [start, end) of its source. */
void comments_mark_schemas(struct node *root, size_t start, size_t end);

#endif
