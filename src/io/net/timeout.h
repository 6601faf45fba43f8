/* Timeouts as kustomize's URLs and kubectl's flags spell them. */
#ifndef KUSTC_LOAD_TIMEOUT_H
#define KUSTC_LOAD_TIMEOUT_H

#include "util/str.h"

/* Whole seconds ("30") or a Go duration ("1m30s", "0.5s"), not negative. Rounds up. */
bool timeout_parse(struct str text, int64_t *milliseconds);

#endif
