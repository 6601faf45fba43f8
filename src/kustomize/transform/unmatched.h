/*
 * Lints for entries that match nothing, for `check` and `--strict`. A Component often serves roots
 * that lack some of its targets, so there only a near miss counts as a mistake. A match is reported
 * too, as SEVERITY_MATCH, since a shared entry is right if any one use of it matches. In a
 * partial build any entry may match what was left out. Both functions do nothing unless
 * `step->lints` is set.
 */
#ifndef KUSTC_KUSTOMIZE_TRANSFORM_UNMATCHED_H
#define KUSTC_KUSTOMIZE_TRANSFORM_UNMATCHED_H

#include "kustomize/transform/transform.h"

void lint_selector(const struct transform *transform, const char *rule,
		   const struct selector *selector, bool matched);

void lint_image(const struct transform *transform, struct located name, bool matched);

#endif
