#include "yaml/read/parser_memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Size class 0 fits most scalars. Each further class doubles, up to a parser's input buffer. */
enum { SMALLEST_BYTES = 128, CLASS_COUNT = 10, OVERSIZED = CLASS_COUNT };

struct block {
	struct block *next_free;
	unsigned size_class;
	max_align_t bytes[];
};

/* Freed blocks stay here until the process ends. They never outnumber those in use at once. */
static _Thread_local struct block *free_lists[CLASS_COUNT];

static size_t class_bytes(unsigned size_class)
{
	return (size_t)SMALLEST_BYTES << size_class;
}

static struct block *block_of(void *bytes)
{
	return (struct block *)((char *)bytes - offsetof(struct block, bytes));
}

static unsigned class_of(size_t size)
{
	unsigned size_class = 0;

	while (size_class < OVERSIZED && size > class_bytes(size_class))
		size_class++;
	return size_class;
}

/* Reallocates `block`, which may be NULL, and returns its bytes. */
static void *resize(struct block *block, size_t size)
{
	unsigned size_class = class_of(size);

	if (size > SIZE_MAX - sizeof(*block))
		return NULL;
	block = realloc(block, sizeof(*block) +
				       (size_class == OVERSIZED ? size : class_bytes(size_class)));
	if (!block)
		return NULL;
	block->size_class = size_class;
	return block->bytes;
}

void *parser_malloc(size_t size)
{
	unsigned size_class = class_of(size);
	struct block *block = size_class == OVERSIZED ? NULL : free_lists[size_class];

	if (!block)
		return resize(NULL, size);
	free_lists[size_class] = block->next_free;
	return block->bytes;
}

void parser_free(void *bytes)
{
	if (!bytes)
		return;

	struct block *block = block_of(bytes);

	if (block->size_class == OVERSIZED) {
		free(block);
		return;
	}
	block->next_free = free_lists[block->size_class];
	free_lists[block->size_class] = block;
}

void *parser_realloc(void *bytes, size_t size)
{
	if (!bytes)
		return parser_malloc(size);

	unsigned size_class = block_of(bytes)->size_class;

	if (size_class == OVERSIZED)
		return resize(block_of(bytes), size);
	if (size <= class_bytes(size_class))
		return bytes;

	void *larger = parser_malloc(size);

	if (larger) {
		memcpy(larger, bytes, class_bytes(size_class));
		parser_free(bytes);
	}
	return larger;
}

char *parser_strdup(const char *text)
{
	size_t size = strlen(text) + 1;
	char *copy = parser_malloc(size);

	return copy ? memcpy(copy, text, size) : NULL;
}
