/* Following `$ref` through the layers of a stack. All of it needs the store's lock. */
#ifndef KUSTC_KUBE_SCHEMA_REFERENCE_H
#define KUSTC_KUBE_SCHEMA_REFERENCE_H

#include "kube/schema/store.h"

/* A shape, and the file that declares it: NULL for a built-in schema or a comment. */
struct part {
	const struct schema_shape *shape;
	const struct user_layer *origin;
};

/* Collects the shapes that describe one value. Set `schemas` and zero the rest. */
struct gathering {
	const struct schemas *schemas;
	struct arena arena; /* owns the rest; the caller releases it */
	ARRAY_OF(struct part) parts; /* uppermost first; none is a reference */
	struct part dangling; /* the first reference that led nowhere, if any */
	bool is_quantity;
	struct map followed;
	unsigned depth;
};

/* Adds the shape or, if it is a reference, what every layer has at its target. */
void gather_part(struct gathering *gathering, struct part part);
void gather_definition(struct gathering *gathering, struct str name);
void gather_type(struct gathering *gathering, struct schema_type_name name);

void reference_warn_dangling(struct diag *diag, struct part part);

/* False, with an error, if a definition of `user` is a reference in a circle of references. */
bool reference_check_cycles(const struct user_layer *user, struct diag *diag);

#endif
