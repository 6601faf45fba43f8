/* Which resource of a traced build a user means. */
#ifndef KUSTC_TOOLS_EXPLAIN_SUBJECT_H
#define KUSTC_TOOLS_EXPLAIN_SUBJECT_H

#include "tools/explain/trace.h"

struct subject_query {
	struct str kind; /* in any case */
	struct str group, namespace; /* "" for any */
	struct str name;
};

/* Reads KIND/NAME or KIND.GROUP/NAME, and leaves the namespace alone. */
bool subject_parse(struct str text, struct subject_query *query);

/*
 * A resource with that final name; else one that had it earlier; else a deleted one. NULL, with
 * an error, if there is none or the first of these that has any has several.
 */
const struct traced_resource *subject_find(const struct trace *trace, struct diag *diag,
					   const struct subject_query *query);

#endif
