/* What kube-apiserver 1.34 refuses to update. Upstream: the ValidateXUpdate of each kind. */
#ifndef KUSTC_TOOLS_RISKS_IMMUTABLE_FIELDS_H
#define KUSTC_TOOLS_RISKS_IMMUTABLE_FIELDS_H

#include "tools/risks/stored_form.h"

enum immutability {
	FIXED,
	FIXED_ONCE_SET, /* it may be added, if perhaps only with the value that a server chose */
	FIXED_WHILE_WRITTEN, /* likewise, and a server keeps it if it is dropped */
	FIXED_IN_ANY_ORDER, /* a list */
	GROWS_ONLY, /* a quantity */
	SHRINKS_ONLY, /* a number, which may be added */
	KEEPS_ITEMS, /* a list that may gain items */
	GAINS_NO_ITEMS,
	KEEPS_STORED_VERSION, /* the versions of a CRD */
	FIXED_SECRET_DATA, /* `data` and `stringData`, taken together */
};

struct immutable_field {
	const char *group, *kind;
	const char *path; /* with dots */
	enum immutability immutability;
	bool (*applies)(struct arena *arena, const struct twin *root); /* NULL for always */
	const char *const *except; /* as in struct comparison */
};

/* It ends in a row with no kind. */
extern const struct immutable_field immutable_fields[];

/* The condition of the rows for a ConfigMap or Secret with `immutable: true`. */
bool was_immutable(struct arena *arena, const struct twin *root);

#endif
