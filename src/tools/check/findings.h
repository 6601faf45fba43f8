/* What `check` reports, out of all that its builds had to say. */
#ifndef KUSTC_INSPECT_FINDINGS_H
#define KUSTC_INSPECT_FINDINGS_H

#include "util/diag.h"

/*
 * Leaves in `diag` the errors and findings, each once and in order. Out go deprecations, the
 * `ignored` rules, and each intent finding about an entry that matched in another of its uses.
 */
void findings_sift(struct diag *diag, const struct str_list *ignored);

#endif
