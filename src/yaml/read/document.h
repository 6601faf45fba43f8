/* Reads one document from a range of a source. Most callers want yaml/read/read.h instead. */
#ifndef KUSTC_YAML_READ_DOCUMENT_H
#define KUSTC_YAML_READ_DOCUMENT_H

#include "base/diag/diag.h"
#include "yaml/tree/node.h"
#include "yaml/tree/number.h"

struct read_request {
	struct arena *arena; /* owns the tree */
	struct diag *diag;
	enum yaml_dialect dialect;
	const struct source *source; /* in UTF-8 */
	size_t start, end; /* the bytes to read from */

	/* Documents share these counts, so that the limits cover them all. Each may be NULL. */
	struct alias_usage *aliases;
	unsigned *repairs; /* see yaml/read/repair.h */

	bool finds_schema_comments; /* adds them to the source; see yaml/read/schema_comments.h */
};

struct document {
	struct node *root; /* NULL if the text holds no document */
	size_t end; /* where the document's `...` ends, or else where whatever follows it begins */
	bool closed; /* it ends with `...` */
};

/* Reads the first YAML document in the range: with the scanner, or with libyaml if it declines. */
bool document_read(const struct read_request *request, struct document *document);

/* Like document_read, with libyaml alone. */
bool document_parse(const struct read_request *request, struct document *document);

/*
 * Reads the first JSON value in the range, in the same way for either dialect. The request's `diag`
 * may be NULL: then nothing is reported, and text that is not valid UTF-8 is refused.
 */
bool document_read_json(const struct read_request *request, struct document *document);

#endif
