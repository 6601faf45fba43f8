/*
 * The rules of `check` for what an API server accepts although it is broken, as far as a finished
 * build shows it. docs/mistakes.md describes them.
 */
#ifndef KUSTC_TOOLS_MISTAKES_MISTAKES_H
#define KUSTC_TOOLS_MISTAKES_MISTAKES_H

#include "kube/resource/set.h"

/*
 * Adds findings and notes to `diag`, and changes no resource. In a base, which other roots build
 * on, it reports only what no overlay is expected to mend. `others` is what else goes to the
 * same cluster, or NULL if that is not known.
 */
void report_mistakes(struct diag *diag, const struct resource_set *resources,
		     const struct resource_set *others, bool is_base);

#endif
