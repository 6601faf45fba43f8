#include "util/arena.h"

#include <stdint.h>
#include <stdlib.h>

#include "util/memory.h"

#ifdef ARENA_POISONS
#include <sanitizer/asan_interface.h>
enum { RED_ZONE = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { RED_ZONE = 0 };
#endif

enum { SMALLEST_CHUNK = 8 << 10, LARGEST_CHUNK = 1 << 20 };

struct arena_chunk {
	struct arena_chunk *older;
	size_t size;
	char bytes[];
};

static struct arena_chunk *chunk_new(struct arena *arena, size_t size)
{
	struct arena_chunk *chunk = must_malloc(sizeof(*chunk) + size);

	chunk->older = NULL;
	chunk->size = size;
	arena->reserved += size;
	ASAN_POISON_MEMORY_REGION(chunk->bytes, size);
	return chunk;
}

/* Links a list of chunks in without disturbing the one being filled. */
static void keep_behind(struct arena *arena, struct arena_chunk *first)
{
	struct arena_chunk **slot = arena->chunks ? &arena->chunks->older : &arena->chunks;
	struct arena_chunk *last = first;

	while (last->older)
		last = last->older;
	last->older = *slot;
	*slot = first;
}

static void start_filling(struct arena *arena, struct arena_chunk *chunk)
{
	chunk->older = arena->chunks;
	arena->chunks = chunk;
	arena->next = chunk->bytes;
	arena->room = chunk->size;
}

static size_t next_chunk_size(const struct arena *arena)
{
	if (arena->reserved < SMALLEST_CHUNK)
		return SMALLEST_CHUNK;
	return arena->reserved < LARGEST_CHUNK ? arena->reserved : LARGEST_CHUNK;
}

void *arena_alloc_slowly(struct arena *arena, size_t size)
{
	if (size > SIZE_MAX / 2)
		out_of_memory();

	size_t padded = (size + RED_ZONE + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
	char *block;

	if (padded >= arena->room && padded > next_chunk_size(arena) / 2) {
		struct arena_chunk *own = chunk_new(arena, padded);

		keep_behind(arena, own);
		block = own->bytes;
	} else {
		if (padded >= arena->room)
			start_filling(arena, chunk_new(arena, next_chunk_size(arena)));
		block = arena->next;
		arena->next += padded;
		arena->room -= padded;
	}
	ASAN_UNPOISON_MEMORY_REGION(block, size);
	return block;
}

void arena_adopt(struct arena *arena, struct arena *other)
{
	if (other->chunks)
		keep_behind(arena, other->chunks);
	arena->reserved += other->reserved;
	*other = (struct arena){0};
}

void arena_reset(struct arena *arena)
{
	struct arena_chunk *kept = arena->chunks;

	if (!kept || kept->size > LARGEST_CHUNK) {
		arena_release(arena);
		return;
	}
	arena->chunks = kept->older;
	arena_release(arena);
	ASAN_POISON_MEMORY_REGION(kept->bytes, kept->size);
	arena->reserved = kept->size;
	start_filling(arena, kept);
}

void arena_release(struct arena *arena)
{
	while (arena->chunks) {
		struct arena_chunk *chunk = arena->chunks;

		arena->chunks = chunk->older;
		free(chunk);
	}
	*arena = (struct arena){0};
}
