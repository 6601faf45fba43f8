#include "base/core/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

void out_of_memory(void)
{
	(void)fputs("kustc: error: out of memory\n", stderr);
	exit(1);
}

static void *checked(void *block)
{
	if (!block)
		out_of_memory();
	return block;
}

void *must_malloc(size_t size)
{
	return checked(malloc(size ? size : 1));
}

void *must_calloc(size_t count, size_t size)
{
	return checked(calloc(count ? count : 1, size ? size : 1));
}

void *must_realloc(void *block, size_t size)
{
	return checked(realloc(block, size ? size : 1));
}

void *huge_pages_new(size_t size)
{
	char *mapping = mmap(NULL, size + HUGE_PAGE_BYTES, PROT_READ | PROT_WRITE,
			     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (mapping == MAP_FAILED)
		out_of_memory();

	/* Only an aligned range can become huge pages, so the slack on either side goes back. */
	size_t before = -(uintptr_t)mapping % HUGE_PAGE_BYTES;

	if (before)
		munmap(mapping, before);
	munmap(mapping + before + size, HUGE_PAGE_BYTES - before);
#ifdef MADV_HUGEPAGE
	madvise(mapping + before, size, MADV_HUGEPAGE);
#endif
	return mapping + before;
}

void huge_pages_free(void *block, size_t size)
{
	munmap(block, size);
}
