/* Phrases for the lines that sum up a run. */
#ifndef KUSTC_BASE_DIAG_SUMMARY_H
#define KUSTC_BASE_DIAG_SUMMARY_H

#include "base/core/escape.h"

/* Appends "1 root" or "2 roots". */
void summary_add_count(struct buf *out, size_t count, const char *noun);

/* Ends a line with a colon, the first few names, and the number of the rest as `other`. */
void summary_add_names(struct buf *out, const struct str_list *names, const char *other);

#endif
