/* Which resource of a traced build a user means. */
#ifndef KUSTC_TOOLS_EXPLAIN_SUBJECT_H
#define KUSTC_TOOLS_EXPLAIN_SUBJECT_H

#include "tools/explain/trace.h"

struct subject_query {
	struct str kind; /* in any letter case; also a plural or a short name */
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
					   struct subject_query query);

/*
 * Whether a resource with this id is the one meant, or could turn into it: by any new name, or by
 * a new kind with at most a prefix and a suffix.
 */
bool subject_may_become(const struct subject_query *query, const struct resource_id *id);

#endif
