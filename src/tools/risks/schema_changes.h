/* How two schemas of a CRD's version differ, field by field. */
#ifndef KUSTC_TOOLS_RISKS_SCHEMA_CHANGES_H
#define KUSTC_TOOLS_RISKS_SCHEMA_CHANGES_H

#include "yaml/tree/node.h"

/* From the most to the least likely to break the objects that exist. */
enum schema_change {
	FIELD_REMOVED,
	FIELD_RETYPED,
	FIELD_REQUIRED,
	FIELD_RULES,
	FIELD_LIMITS, /* any keyword that is none of the others */
	FIELD_DEFAULT,
	FIELD_ADDED,
	FIELD_OPTIONAL,
	FIELD_DESCRIPTION,
	SCHEMA_CHANGE_COUNT,
};

/* The paths of the fields, each in backticks. What is inside an added or removed one is left out.
 */
struct schema_changes {
	struct str_list paths[SCHEMA_CHANGE_COUNT];
};

/* Either schema may be NULL. The result lives in `arena`. */
struct schema_changes compare_schemas(struct arena *arena, const struct node *before,
				      const struct node *after);

/* Equality as JSON, in which the order of fields does not count. Either may be NULL. */
bool same_json(const struct node *a, const struct node *b);

#endif
