/* Choosing what `check` reports from all the diagnostics of its builds. */
#ifndef KUSTC_TOOLS_CHECK_FINDINGS_H
#define KUSTC_TOOLS_CHECK_FINDINGS_H

#include "tools/check/silencer.h"

/*
 * Leaves in `diag` the errors and findings, each once and in order. Removes deprecations, the
 * `ignored` rules, and each lint about an entry that did match in another use of its file.
 * Of the rest it removes those that `silencer` covers, unless that is NULL, and adds the mistakes
 * that it finds. Returns the number of notes, which stay in `diag` only if `keeps_notes`.
 */
size_t findings_filter(struct diag *diag, const struct str_list *ignored, struct silencer *silencer,
		       bool keeps_notes);

#endif
