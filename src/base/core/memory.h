/* Heap allocation that never returns NULL. Most memory belongs in an arena instead. */
#ifndef KUSTC_BASE_CORE_MEMORY_H
#define KUSTC_BASE_CORE_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/*
 * Prints "out of memory" and exits, by default with status 1. No other code below `cli` exits.
 * Output is written only once it is complete, so there is nothing to unwind.
 */
_Noreturn void out_of_memory(void);

/* Has out_of_memory call `end`, which must not return. Call this before any thread starts. */
void out_of_memory_ends_with(void (*end)(void));

/* The caller frees the result with free(). */
void *must_malloc(size_t size);
void *must_calloc(size_t count, size_t size);
void *must_realloc(void *block, size_t size);

#endif
