/* Which resource of a traced build a user means. */
#ifndef KUSTC_TOOLS_EXPLAIN_SUBJECT_H
#define KUSTC_TOOLS_EXPLAIN_SUBJECT_H

#include "tools/explain/trace.h"

struct subject_query {
	struct str kind; /* letter case is ignored */
	struct str group, namespace; /* "" for any */
	struct str name;
};

/* Reads KIND/NAME or KIND.GROUP/NAME, and leaves the namespace alone. */
bool subject_parse(struct str text, struct subject_query *query);

/*
 * Looks for a resource with that final name, then for one that had the name earlier, then for a
 * deleted one. Returns NULL after an error if there is none, or several match equally well.
 */
const struct traced_resource *subject_find(const struct trace *trace, struct diag *diag,
					   const struct subject_query *query);

#endif
