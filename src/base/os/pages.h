/*
 * Memory taken straight from the system. The arena is built on this, so it is the one header of
 * base/os that base/core includes, and it includes nothing of kustc's.
 */
#ifndef KUSTC_BASE_OS_PAGES_H
#define KUSTC_BASE_OS_PAGES_H

#include <stddef.h>

enum { HUGE_PAGE_BYTES = 2 << 20 };

/*
 * Maps at least `*size` bytes that are all about to be used, and rounds `*size` up to what it has
 * mapped. Returns NULL on failure.
 */
void *pages_new(size_t *size);

void pages_free(void *start, size_t size);

/* Tells malloc to keep freed memory, since a page that is handed back faults when it is reused. */
void pages_keep_freed(void);

#endif
