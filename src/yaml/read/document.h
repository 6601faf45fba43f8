/* One YAML document to a tree, built from libyaml's events. yaml/read/read.h is the usual way in.
 */
#ifndef KUSTC_YAML_READ_DOCUMENT_H
#define KUSTC_YAML_READ_DOCUMENT_H

#include "base/diag/diag.h"
#include "yaml/read/aliases.h"
#include "yaml/tree/node.h"

enum dialect {
	DIALECT_RESOURCE, /* go-yaml v3, then kyaml's DeAnchor */
	DIALECT_SETTINGS, /* go-yaml v2, then JSON */
};

struct tree_request {
	struct arena *arena;
	struct diag *diag;
	enum dialect dialect;
	struct alias_usage *aliases;
	const struct source *source; /* in UTF-8 */
	size_t start, end; /* the bytes to read from */
	unsigned *repairs; /* a count, shared by requests for one range; see yaml/read/repair.h */
};

struct tree {
	struct node *root; /* NULL if the text holds no document */
	size_t end; /* where the document's `...` ends, or else whatever follows it begins */
	bool closed; /* by `...` */
};

/* Reads the first document in the range. */
bool tree_read(const struct tree_request *request, struct tree *tree);

#endif
