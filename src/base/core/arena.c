#include "base/core/arena.h"

#include <stdint.h>
#include <stdlib.h>

#include "base/core/memory.h"
#include "base/os/pages.h"

#ifdef ARENA_POISONS
#include <sanitizer/asan_interface.h>
enum { RED_ZONE = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { RED_ZONE = 0 };
#endif

/*
 * The first chunk is smaller than a page, since many arenas hold next to nothing. Later chunks
 * double in size, up to MAPPED_CHUNK. From that size on they come straight from the system.
 */
enum { FIRST_CHUNK = 1 << 10, SECOND_CHUNK = 8 << 10, MAPPED_CHUNK = 512 << 10 };

struct arena_chunk {
	struct arena_chunk *older;
	size_t size;
	char bytes[];
};

static struct arena_chunk *chunk_new(struct arena *arena, size_t size)
{
	struct arena_chunk *chunk;

	if (size < MAPPED_CHUNK) {
		chunk = must_malloc(sizeof(*chunk) + size);
	} else {
		size_t mapped = sizeof(*chunk) + size;

		chunk = pages_new(&mapped);
		if (!chunk)
			out_of_memory();
		size = mapped - sizeof(*chunk);
	}
	chunk->older = NULL;
	chunk->size = size;
	arena->reserved += size;
	ASAN_POISON_MEMORY_REGION(chunk->bytes, size);
	return chunk;
}

static void chunk_free(struct arena_chunk *chunk)
{
	ASAN_UNPOISON_MEMORY_REGION(chunk->bytes, chunk->size);
	if (chunk->size < MAPPED_CHUNK)
		free(chunk);
	else
		pages_free(chunk, sizeof(*chunk) + chunk->size);
}

static void start_filling(struct arena *arena, struct arena_chunk *chunk)
{
	arena->next = chunk->bytes;
	arena->room = chunk->size;
}

static size_t next_chunk_size(const struct arena *arena)
{
	if (arena->reserved < SECOND_CHUNK)
		return arena->reserved ? SECOND_CHUNK : FIRST_CHUNK;
	return arena->reserved < MAPPED_CHUNK ? arena->reserved : MAPPED_CHUNK;
}

static char *take(struct arena *arena, size_t size)
{
	arena->next += size;
	arena->room -= size;
	return arena->next - size;
}

void *arena_alloc_slowly(struct arena *arena, size_t size)
{
	if (size > SIZE_MAX / 2)
		out_of_memory();

	size_t padded = (size + RED_ZONE + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
	char *block;

	if (padded < arena->room) {
		block = take(arena, padded);
	} else {
		struct arena more = {0};
		size_t usual = next_chunk_size(arena);

		more.chunks = chunk_new(&more, padded > usual ? padded : usual);
		start_filling(&more, more.chunks);
		block = take(&more, padded);
		arena_adopt(arena, &more);
	}
	ASAN_UNPOISON_MEMORY_REGION(block, size);
	return block;
}

/* Allocation continues in whichever of the two current chunks has more room. */
void arena_adopt(struct arena *arena, struct arena *other)
{
	struct arena_chunk **end = &other->chunks;

	while (*end)
		end = &(*end)->older;
	*end = arena->chunks;
	arena->chunks = other->chunks;
	arena->reserved += other->reserved;
	if (other->room > arena->room) {
		arena->next = other->next;
		arena->room = other->room;
	}
	*other = (struct arena){0};
}

void arena_reset(struct arena *arena)
{
	struct arena_chunk *kept = arena->chunks;

	if (!kept || kept->size > HUGE_PAGE_BYTES) {
		arena_release(arena);
		return;
	}
	arena->chunks = kept->older;
	arena_release(arena);
	ASAN_POISON_MEMORY_REGION(kept->bytes, kept->size);
	kept->older = NULL;
	arena->chunks = kept;
	arena->reserved = kept->size;
	start_filling(arena, kept);
}

void arena_release(struct arena *arena)
{
	while (arena->chunks) {
		struct arena_chunk *chunk = arena->chunks;

		arena->chunks = chunk->older;
		chunk_free(chunk);
	}
	*arena = (struct arena){0};
}
