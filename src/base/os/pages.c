#include "base/os/pages.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

void *pages_new_huge(size_t size)
{
	char *mapping = mmap(NULL, size + HUGE_PAGE_BYTES, PROT_READ | PROT_WRITE,
			     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (mapping == MAP_FAILED)
		return NULL;

	/* Only an aligned range can become huge pages, so the excess at each end is unmapped. */
	size_t before = -(uintptr_t)mapping % HUGE_PAGE_BYTES;

	if (before)
		munmap(mapping, before);
	munmap(mapping + before + size, HUGE_PAGE_BYTES - before);
#ifdef MADV_HUGEPAGE
	madvise(mapping + before, size, MADV_HUGEPAGE);
#endif
	return mapping + before;
}

void pages_free(void *start, size_t size)
{
	munmap(start, size);
}

void pages_keep_freed(void)
{
#ifdef __GLIBC__
	enum { KEPT_BYTES = 16 << 20, LARGEST_HEAP_BLOCK = 4 << 20 };

	mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
	mallopt(M_MMAP_THRESHOLD, LARGEST_HEAP_BLOCK);
#endif
}
