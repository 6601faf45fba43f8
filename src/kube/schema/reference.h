/* Follows `$ref` through the layers of a stack. The caller holds the store's lock. */
#ifndef KUSTC_KUBE_SCHEMA_REFERENCE_H
#define KUSTC_KUBE_SCHEMA_REFERENCE_H

#include "kube/schema/store.h"

/* What one layer says of a value. `origin` is NULL for a built-in schema or a comment. */
struct part {
	const struct declared_schema *declared;
	const struct user_layer *origin;
	bool is_superseded; /* a layer above describes the whole type, so these constraints are void
			     */
};

/* Collects the parts that describe one value. Set `schemas` and zero the rest. */
struct gathering {
	const struct schemas *schemas;
	struct arena arena; /* owns the rest; the caller releases it */
	ARRAY_OF(struct part) parts; /* uppermost first; none is a reference */
	struct part dangling; /* the first reference that led nowhere, if any */
	bool is_quantity;
	struct map followed;
	unsigned depth;
};

/* Adds `part` or, if it is a reference, what every layer declares at its target. */
void gather_part(struct gathering *gathering, struct part part);
void gather_definition(struct gathering *gathering, struct str name);
void gather_type(struct gathering *gathering, struct schema_type_name name);

/* Warns once that the reference in `part` leads nowhere. This alone needs no lock. */
void reference_warn_dangling(struct diag *diag, struct part part);

/* Fails if a definition of `user` is only a reference, and following it leads into a cycle. */
bool reference_check_cycles(const struct user_layer *user, struct diag *diag);

#endif
