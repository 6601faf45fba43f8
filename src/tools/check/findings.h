/* What `check` reports, out of all that its builds had to say. */
#ifndef KUSTC_TOOLS_CHECK_FINDINGS_H
#define KUSTC_TOOLS_CHECK_FINDINGS_H

#include "base/diag/diag.h"

/*
 * Leaves in `diag` the errors and findings, each once and in order. Out go deprecations, the
 * `ignored` rules, and each intent finding about an entry that matched in another of its uses.
 */
void findings_sift(struct diag *diag, const struct str_list *ignored);

#endif
