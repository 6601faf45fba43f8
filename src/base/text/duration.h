/* Spans of time, in nanoseconds. */
#ifndef KUSTC_BASE_TEXT_DURATION_H
#define KUSTC_BASE_TEXT_DURATION_H

#include "base/core/str.h"

#define MICROSECOND INT64_C(1000)
#define MILLISECOND (1000 * MICROSECOND)
#define SECOND (1000 * MILLISECOND)
#define MINUTE (60 * SECOND)
#define HOUR (60 * MINUTE)

/* Reads what Go's time.ParseDuration does, such as "1h30m" or "-1.5s". */
bool duration_parse(struct str text, int64_t *nanos);

/* Reads OpenAPI's format `duration`, which also finds amounts such as "2 weeks" in any text. */
bool duration_parse_loosely(struct str text, int64_t *nanos);

#endif
