/* Choosing what `check` reports from all the diagnostics of its builds. */
#ifndef KUSTC_TOOLS_CHECK_FINDINGS_H
#define KUSTC_TOOLS_CHECK_FINDINGS_H

#include "base/diag/diag.h"

/*
 * Leaves in `diag` the errors and findings, each once and in order. Removes deprecations, the
 * `ignored` rules, and each lint about an entry that did match in another use of its file.
 */
void findings_filter(struct diag *diag, const struct str_list *ignored);

#endif
