/* A JSON or YAML document held in a string, which a replacement edits and writes back. */
#ifndef KUSTC_YAML_LAYOUT_EMBEDDED_H
#define KUSTC_YAML_LAYOUT_EMBEDDED_H

#include "base/diag/diag.h"
#include "yaml/tree/node.h"

struct embedded {
	struct node *root; /* the caller may edit it; NULL for an empty text */
	struct embedded_layout *layout; /* private: the text, its comments and anchors */
};

/* Reads the first document in the scalar `string`. False, with no error, if it does not parse. */
bool embedded_read(struct arena *arena, const struct node *string, struct embedded *document);

/*
 * Returns the edited text. JSON gets sorted keys, and YAML keeps its order, quotes and comments.
 * Upstream: serializeStructuredData in api/filters/replacement/replacement.go.
 */
bool embedded_write(struct arena *arena, struct diag *diag, const struct embedded *document,
		    struct str *text);

#endif
