/* Timeouts as kustomize's URLs and kubectl's flags spell them. */
#ifndef KUSTC_IO_NET_TIMEOUT_H
#define KUSTC_IO_NET_TIMEOUT_H

#include "base/core/str.h"

/* Accepts whole seconds ("30") or a Go duration ("1m30s", "0.5s"), if not negative. Rounds up. */
bool timeout_parse(struct str text, int64_t *milliseconds);

#endif
