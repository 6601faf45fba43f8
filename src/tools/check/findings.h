/* Choosing what `check` reports from all the diagnostics of its builds. */
#ifndef KUSTC_TOOLS_CHECK_FINDINGS_H
#define KUSTC_TOOLS_CHECK_FINDINGS_H

#include "base/diag/diag.h"

/*
 * Leaves in `diag` the errors and findings, each once and in order. Removes deprecations, the
 * `ignored` rules, and each lint about an entry that did match in another use of its file.
 * Returns the number of notes, which stay in `diag` only if `keeps_notes`.
 */
size_t findings_filter(struct diag *diag, const struct str_list *ignored, bool keeps_notes);

#endif
