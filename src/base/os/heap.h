/*
 * The malloc of the static Linux binaries, which define STATIC_MUSL. musl's own has one lock for
 * all threads, and returns memory to the system so eagerly that a build keeps faulting it back in.
 * Each function has the contract of its namesake in libc. Nothing that is linked in may ask for
 * aligned memory, since musl's aligned_alloc works only with musl's malloc.
 */
#ifndef KUSTC_BASE_OS_HEAP_H
#define KUSTC_BASE_OS_HEAP_H

#include <stddef.h>

void *heap_malloc(size_t size);
void *heap_calloc(size_t count, size_t size);
void *heap_realloc(void *bytes, size_t size);
void heap_free(void *bytes);

#endif
