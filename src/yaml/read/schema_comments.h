/*
 * kustomize reads a comment such as `# {"x-kubernetes-patch-strategy": "merge"}` as the schema of
 * the node that go-yaml attaches it to. A node has no room for a comment, so it has only the flag
 * `schema_comment`, and its source has a table of such comments, keyed by the node's position.
 * Upstream: kyaml/fieldmeta/fieldmeta.go.
 */
#ifndef KUSTC_YAML_READ_SCHEMA_COMMENTS_H
#define KUSTC_YAML_READ_SCHEMA_COMMENTS_H

#include "yaml/read/document.h"

/* Returns a copy with an empty table if `source` may have such a comment, and else `source`. */
const struct source *source_with_schema_comments(struct arena *arena, const struct source *source);

/*
 * Flags the nodes of a document whose source has a table, after adding its comments to that table
 * if the request says so. `parsed` is the text of the range as libyaml read it, with any repairs.
 */
void schema_comments_mark(const struct read_request *request, const struct document *document,
			  struct str parsed);

#endif
