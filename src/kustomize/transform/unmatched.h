/*
 * Judging entries that may match nothing, for `check` and `--strict`. A Component often serves
 * roots that lack some of its targets, so there only a near miss counts as a mistake. A match is
 * reported too, as SEVERITY_MATCH, since one use of a shared entry clears the others.
 */
#ifndef KUSTC_KUSTOMIZE_TRANSFORM_UNMATCHED_H
#define KUSTC_KUSTOMIZE_TRANSFORM_UNMATCHED_H

#include "kustomize/transform/transform.h"

/* Does nothing unless the step judges intent. */
void lint_selector(const struct transform *transform, const char *rule,
		   const struct selector *selector, bool matched);

/* For an entry of `images`. `present` are the names of the images that it could have matched. */
void lint_image(struct step *step, struct located name, const struct str_list *present,
		bool matched);

#endif
