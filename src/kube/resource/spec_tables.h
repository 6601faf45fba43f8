/*
 * The default field specs, and how a user's own specs are merged with them.
 * Upstream: api/internal/plugins/builtinconfig, api/types/fieldspec.go.
 */
#ifndef KUSTC_KUBE_RESOURCE_SPEC_TABLES_H
#define KUSTC_KUBE_RESOURCE_SPEC_TABLES_H

#include "base/diag/diag.h"
#include "kube/resource/field_spec.h"

/* These are sorted and unique, so a merge into nothing or into themselves leaves them as is. */
extern const struct spec_tables default_spec_tables;

/*
 * Adds `spec`, unless `specs` already has its path for a type that `spec` selects. So a narrow spec
 * can suppress a broad one. Fails if those two specs differ in `create`.
 */
bool field_specs_merge_one(struct arena *arena, struct diag *diag, struct field_specs *specs,
			   const struct field_spec *spec);
bool field_specs_merge(struct arena *arena, struct diag *diag, struct field_specs *specs,
		       const struct field_specs *more);

bool reference_rules_merge_one(struct arena *arena, struct diag *diag,
			       struct reference_rules *rules, const struct reference_rule *rule);

/* Sorts each table by type, in the default order in which resources are printed. */
void spec_tables_sort(struct arena *arena, struct spec_tables *tables);

/* Points `*tables`, which may be NULL, at its sorted merge with `more`. Neither input changes. */
bool spec_tables_merge(struct arena *arena, struct diag *diag, const struct spec_tables **tables,
		       const struct spec_tables *more);

#endif
