/* One YAML document to a tree, built from libyaml's events. yaml/read.h is the usual way in. */
#ifndef KUSTC_YAML_TREE_H
#define KUSTC_YAML_TREE_H

#include <stdatomic.h>

#include "util/diag.h"
#include "yaml/node.h"

enum dialect {
	DIALECT_RESOURCE, /* go-yaml v3, then kyaml's DeAnchor */
	DIALECT_SETTINGS, /* go-yaml v2, then JSON */
};

/* What the aliases of one file have copied. Its documents may be read side by side. */
struct alias_usage {
	atomic_size_t nodes, bytes;
};

bool alias_usage_is_excessive(const struct alias_usage *usage);

struct tree_request {
	struct arena *arena;
	struct diag *diag;
	enum dialect dialect;
	struct alias_usage *aliases;
	const struct source *source; /* in UTF-8 */
	size_t start, end; /* the bytes to read from */
	unsigned *repairs; /* a count, shared by requests for one range; see yaml/repair.h */
};

struct tree {
	struct node *root; /* NULL if the text holds no document */
	size_t end; /* where the document's `...` ends, or else whatever follows it begins */
	bool closed; /* by `...` */
};

/* Reads the first document in the range. */
bool tree_read(const struct tree_request *request, struct tree *tree);

#endif
