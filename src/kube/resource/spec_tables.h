/*
 * The default field specs, and how users' are merged with them.
 * Upstream: api/internal/plugins/builtinconfig, api/types/fieldspec.go.
 */
#ifndef KUSTC_KUBE_RESOURCE_SPEC_TABLES_H
#define KUSTC_KUBE_RESOURCE_SPEC_TABLES_H

#include "base/diag/diag.h"
#include "kube/resource/field_spec.h"

/* Sorted and free of repeats: merging them into nothing, or into themselves, changes nothing. */
extern const struct spec_tables default_spec_tables;

/*
 * Adds `spec` unless `specs` has its path for a type that it selects, so a narrow spec can
 * suppress a broad one. Fails if those two differ in `create`.
 */
bool field_specs_merge_one(struct arena *arena, struct diag *diag, struct field_specs *specs,
			   const struct field_spec *spec);
bool field_specs_merge(struct arena *arena, struct diag *diag, struct field_specs *specs,
		       const struct field_specs *more);

bool reference_rules_merge_one(struct arena *arena, struct diag *diag,
			       struct reference_rules *rules, const struct reference_rule *rule);

/* By kind, in the order in which resources are printed. */
void spec_tables_sort(struct arena *arena, struct spec_tables *tables);

/* Points `*tables`, which may be NULL for none, at the sorted sum. Neither input changes. */
bool spec_tables_merge(struct arena *arena, struct diag *diag, const struct spec_tables **tables,
		       const struct spec_tables *more);

#endif
