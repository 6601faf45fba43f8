/*
 * Bump allocation: many blocks, freed together. A zeroed arena is empty and ready.
 * One thread uses an arena at a time. Allocation never fails (see out_of_memory).
 */
#ifndef KUSTC_BASE_CORE_ARENA_H
#define KUSTC_BASE_CORE_ARENA_H

#include <stddef.h>
#include <string.h>

#if defined(__SANITIZE_ADDRESS__)
#define ARENA_POISONS 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ARENA_POISONS 1
#endif
#endif

enum { ARENA_ALIGNMENT = 8 };

struct arena {
	char *next;
	size_t room;
	struct arena_chunk *chunks;
	size_t reserved; /* bytes held in chunks */
};

/* The general case of arena_alloc. */
void *arena_alloc_slowly(struct arena *arena, size_t size);

/* Returns `size` uninitialised bytes, aligned for pointers and doubles. */
static inline void *arena_alloc(struct arena *arena, size_t size)
{
#ifndef ARENA_POISONS
	/* `room` is a multiple of the alignment, so the padding fits too. */
	if (size < arena->room) {
		size_t padded = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
		void *block = arena->next;

		arena->next += padded;
		arena->room -= padded;
		return block;
	}
#endif
	return arena_alloc_slowly(arena, size);
}

static inline void *arena_zalloc(struct arena *arena, size_t size)
{
	return memset(arena_alloc(arena, size), 0, size);
}

static inline void *arena_copy(struct arena *arena, const void *bytes, size_t size)
{
	void *block = arena_alloc(arena, size);

	return size ? memcpy(block, bytes, size) : block;
}

/* Each returns zeroed memory. */
#define ARENA_NEW(arena, type) ((type *)arena_zalloc((arena), sizeof(type)))
#define ARENA_NEW_ARRAY(arena, type, count) ((type *)arena_zalloc((arena), sizeof(type) * (count)))

/* Moves the blocks of `other` into `arena`, where they stay valid. `other` is left empty. */
void arena_adopt(struct arena *arena, struct arena *other);

/* Invalidates every block but keeps some memory for the next use. */
void arena_reset(struct arena *arena);

/* Frees every block. The arena is left empty and ready. */
void arena_release(struct arena *arena);

#endif
