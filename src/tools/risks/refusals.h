/* The parts of an update that a server would refuse, by the table of immutable fields. */
#ifndef KUSTC_TOOLS_RISKS_REFUSALS_H
#define KUSTC_TOOLS_RISKS_REFUSALS_H

#include "tools/risks/immutable_fields.h"
#include "tools/risks/risks.h"

struct refusal {
	const struct immutable_field *field;
	const struct twin *place; /* where it first differs */
};

struct refusals {
	ARRAY_MEMBERS(struct refusal);
};

/* The change must have both versions. The result lives in `arena` and borrows their trees. */
struct refusals find_refusals(struct arena *arena, const struct resource_change *change);

#endif
