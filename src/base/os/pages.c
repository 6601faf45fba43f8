#include "base/os/pages.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#ifndef MAP_POPULATE
#define MAP_POPULATE 0
#endif

/*
 * A huge page is the cheapest memory to get, unless a virtual machine has handed it back to its
 * host, which it does with large free blocks after a few idle seconds. Then it costs ten times as
 * much as small pages. So a process takes only a few.
 */
enum { MOST_HUGE_PAGES = 3 };

static atomic_size_t huge_pages_wanted;

static char *map_zeroes(size_t size, int flags)
{
	char *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags,
			   -1, 0);

	return start == MAP_FAILED ? NULL : start;
}

static void *map_huge(size_t size)
{
	char *mapping = map_zeroes(size + HUGE_PAGE_BYTES, 0);

	if (!mapping)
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

void *pages_new(size_t *size)
{
	size_t huge_pages = (*size + HUGE_PAGE_BYTES - 1) / HUGE_PAGE_BYTES;
	size_t page = (size_t)sysconf(_SC_PAGESIZE);

	if (atomic_fetch_add(&huge_pages_wanted, huge_pages) + huge_pages <= MOST_HUGE_PAGES) {
		*size = huge_pages * HUGE_PAGE_BYTES;
		return map_huge(*size);
	}

	/* Taking all the pages in one call is far cheaper than a fault for each. */
	*size = (*size + page - 1) / page * page;
	return map_zeroes(*size, MAP_POPULATE);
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
