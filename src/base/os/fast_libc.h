/*
 * What the static Linux binaries, which define STATIC_MUSL, use in place of the functions that
 * are several times slower in musl than in glibc. Each has the contract of its namesake in libc.
 */
#ifndef KUSTC_BASE_OS_FAST_LIBC_H
#define KUSTC_BASE_OS_FAST_LIBC_H

#include <stddef.h>

void *fast_memchr(const void *bytes, int wanted, size_t len);
int fast_memcmp(const void *left, const void *right, size_t len);

/* A merge sort, which leaves equal items in their order. */
void fast_qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

#endif
