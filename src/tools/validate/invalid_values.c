#include "tools/validate/invalid_values.h"

#include "kube/validation/validation.h"
#include "tools/validate/formats.h"
#include "tools/validate/removed_apis.h"

static void report(struct diag *diag, const struct resource *resource,
		   const struct violation *violation)
{
	struct pos resource_place = resource_pos(resource);

	finding_at(diag, violation->is_missing_field ? "missing-field" : "invalid-value",
		   violation->pos.source ? violation->pos : resource_place, "%.*s",
		   STR_ARG(violation->message));
	diag_hint(diag, "%.*s", STR_ARG(violation->hint));
	diag_related(diag, resource_place, "in %.*s%s%.*s",
		     STR_ARG(id_describe(diag->arena, &resource->id)),
		     violation->path.len ? ", at " : "", STR_ARG(violation->path));
}

void report_invalid_values(struct diag *diag, const struct resource *resource, struct str version,
			   bool allows_incomplete)
{
	/* What an overlay does not mend is found in that overlay, at the line in the base. */
	if (allows_incomplete)
		return;

	struct arena scratch = {0};
	struct validation_options options = {release_of(version), value_is_placeholder};
	struct violation_list violations = find_violations(&scratch, resource, options);

	ARRAY_EACH(violation, &violations)
		report(diag, resource, violation);
	arena_release(&scratch);
}
