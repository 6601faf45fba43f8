#include "base/os/pages.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

static char *map_zeroes(size_t size)
{
	char *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	return start == MAP_FAILED ? NULL : start;
}

void *pages_new_huge(size_t size)
{
	char *mapping = map_zeroes(size + HUGE_PAGE_BYTES);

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

void *pages_map_file(int file, size_t size, size_t *page_size)
{
	size_t page = (size_t)sysconf(_SC_PAGESIZE), whole = page + size + 1;
	int flags = MAP_PRIVATE | MAP_FIXED | MAP_POPULATE;
	char *start = map_zeroes(whole);

	if (start && mmap(start + page, size, PROT_READ, flags, file, 0) == MAP_FAILED) {
		munmap(start, whole);
		return NULL;
	}
	*page_size = page;
	return start;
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
