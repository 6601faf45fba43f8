/*
 * Trees to the bytes that kustomize prints. Each function appends to `out` and leaves the tree as
 * it is, so threads may print in parallel. After an error `out` holds a part of the text.
 */
#ifndef KUSTC_YAML_WRITE_PRINT_H
#define KUSTC_YAML_WRITE_PRINT_H

#include "base/core/buf.h"
#include "base/diag/diag.h"
#include "yaml/tree/node.h"

/* Prints one document of `kustomize build`, ending in a line feed. Upstream: Resource.AsYAML. */
bool yaml_print(struct buf *out, struct diag *diag, const struct node *root);

/* A long text in parts, so that no buffer grows to hold it all. Set `arena` and zero the rest. */
struct printed_parts {
	struct arena *arena; /* owns `parts` */
	struct str_list parts;
	struct buf rest; /* what follows them; callers may append to it */
};

/* Like yaml_print. Call printed_parts_finish after the last document, or after an error. */
bool yaml_print_in_parts(struct printed_parts *out, struct diag *diag, const struct node *root);

/* Makes `rest` the last part, and releases it. */
void printed_parts_finish(struct printed_parts *out);

/* Like yaml_print without the reprint (see decode.h), as `build -o DIR` writes a resource. */
bool yaml_print_decoded(struct buf *out, struct diag *diag, const struct node *root);

/* Prints compact JSON with sorted keys, after the reprint. Upstream: RNode.MarshalJSON. */
bool json_print(struct buf *out, struct diag *diag, const struct node *root);

/* Like json_print with a line for each member, indented by two. Neither adds a last line feed. */
bool json_print_indented(struct buf *out, struct diag *diag, const struct node *root);

/* Prints a quoted string, escaped as Go's encoding/json escapes it. */
void json_print_string(struct buf *out, struct str text);

/* Prints `"name":"value",` with its trailing comma. `name` must need no escapes. */
void json_print_member(struct buf *out, const char *name, struct str value);

#endif
