/*
 * A block's size is rounded up to one of four classes for each power of two. A freed block waits
 * for the next request of its class: in the thread's own list while that is short, and otherwise in
 * a shared one. Only blocks larger than LARGEST_KEPT go back to the system.
 */
#include "base/os/heap.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

enum {
	SMALLEST_SHIFT = 6,
	LARGEST_SHIFT = 22,
	LARGEST_KEPT = 1 << LARGEST_SHIFT,
	STEP_BITS = 2,
	CLASSES = ((LARGEST_SHIFT - SMALLEST_SHIFT) << STEP_BITS) + 1,
	REGION_BYTES = 1 << 20, /* a thread cuts its blocks from regions of this size */
	LARGEST_CUT = REGION_BYTES / 4,
	OWN_BYTES_PER_CLASS = 64 << 10,
};

struct block {
	size_t size; /* with this header */
	struct block *next; /* while it is free */
	_Alignas(max_align_t) char bytes[];
};

/* These are global because malloc has no argument to reach them by. */
static struct {
	pthread_mutex_t lock; /* held to change a list; anyone may look whether one is empty */
	struct block *_Atomic free[CLASSES];
} shared = {.lock = PTHREAD_MUTEX_INITIALIZER};

static _Thread_local struct {
	char *region;
	size_t room;
	struct block *free[CLASSES];
	uint32_t free_bytes[CLASSES];
} own;

/* Rounds `*size` up to that of its class, and returns the class. */
static size_t classify(size_t *size)
{
	if (*size <= 1 << SMALLEST_SHIFT) {
		*size = 1 << SMALLEST_SHIFT;
		return 0;
	}

	size_t top_bit = 63 - (size_t)__builtin_clzll(*size - 1), shift = top_bit - STEP_BITS;
	size_t steps = ((*size - 1) >> shift) + 1;

	*size = steps << shift;
	return ((top_bit - SMALLEST_SHIFT - 1) << STEP_BITS) + steps;
}

static void *map(size_t size)
{
	void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	return start == MAP_FAILED ? NULL : start;
}

/* The bytes of a new block are zero. */
static struct block *new_block(size_t size)
{
	if (size > LARGEST_CUT)
		return map(size);
	if (own.room < size) {
		own.region = map(REGION_BYTES);
		own.room = own.region ? REGION_BYTES : 0;
		if (!own.region)
			return NULL;
	}
	own.region += size;
	own.room -= size;
	return (struct block *)(own.region - size);
}

static struct block *reuse_block(size_t class)
{
	struct block *block = own.free[class];

	if (block) {
		own.free[class] = block->next;
		own.free_bytes[class] -= (uint32_t)block->size;
	} else if (shared.free[class]) {
		pthread_mutex_lock(&shared.lock);
		block = shared.free[class];
		if (block)
			shared.free[class] = block->next;
		pthread_mutex_unlock(&shared.lock);
	}
	return block;
}

static void *allocate(size_t wanted, bool zeroed)
{
	if (wanted > PTRDIFF_MAX) {
		errno = ENOMEM;
		return NULL;
	}

	size_t size = sizeof(struct block) + wanted;
	struct block *block = size <= LARGEST_KEPT ? reuse_block(classify(&size)) : NULL;

	if (block)
		return zeroed ? memset(block->bytes, 0, wanted) : block->bytes;
	block = new_block(size);
	if (!block)
		return NULL;
	block->size = size;
	return block->bytes;
}

static struct block *block_of(void *bytes)
{
	return (struct block *)((char *)bytes - offsetof(struct block, bytes));
}

void *heap_malloc(size_t size)
{
	return allocate(size, false);
}

void *heap_calloc(size_t count, size_t size)
{
	size_t total;

	return allocate(__builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total, true);
}

void heap_free(void *bytes)
{
	if (!bytes)
		return;

	struct block *block = block_of(bytes);
	size_t size = block->size;

	if (size > LARGEST_KEPT) {
		munmap(block, size);
		return;
	}

	size_t class = classify(&size);

	if (own.free_bytes[class] + size <= OWN_BYTES_PER_CLASS) {
		block->next = own.free[class];
		own.free[class] = block;
		own.free_bytes[class] += (uint32_t)size;
		return;
	}
	pthread_mutex_lock(&shared.lock);
	block->next = shared.free[class];
	shared.free[class] = block;
	pthread_mutex_unlock(&shared.lock);
}

#ifdef MREMAP_MAYMOVE

/* Moves the pages of a block larger than LARGEST_KEPT, which saves copying them. */
static void *remap(struct block *block, size_t wanted)
{
	size_t size = sizeof(*block) + wanted;

	block = mremap(block, block->size, size, MREMAP_MAYMOVE);
	if (block == MAP_FAILED)
		return NULL;
	block->size = size;
	return block->bytes;
}

#endif

void *heap_realloc(void *bytes, size_t size)
{
	if (!bytes)
		return heap_malloc(size);

	struct block *block = block_of(bytes);
	size_t room = block->size - sizeof(*block);

	if (size <= room)
		return bytes;
#ifdef MREMAP_MAYMOVE
	if (block->size > LARGEST_KEPT && size <= PTRDIFF_MAX)
		return remap(block, size);
#endif

	void *larger = heap_malloc(size);

	if (larger) {
		memcpy(larger, bytes, room);
		heap_free(bytes);
	}
	return larger;
}

#ifdef STATIC_MUSL
void *malloc(size_t size) __attribute__((alias("heap_malloc")));
void *calloc(size_t count, size_t size) __attribute__((alias("heap_calloc")));
void *realloc(void *bytes, size_t size) __attribute__((alias("heap_realloc")));
void free(void *bytes) __attribute__((alias("heap_free")));
#endif
