#include "yaml/parser_memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { SMALL_BYTES = 128 };

struct block {
	struct block *next_spare;
	bool is_small;
	max_align_t bytes[];
};

/* Never more than the tokens that were in flight at once. They stay until the process ends. */
static _Thread_local struct block *spares;

static struct block *block_of(void *bytes)
{
	return (struct block *)((char *)bytes - offsetof(struct block, bytes));
}

static void *resize(struct block *block, size_t size)
{
	if (size > SIZE_MAX - sizeof(*block))
		return NULL;
	block = realloc(block, sizeof(*block) + (size < SMALL_BYTES ? SMALL_BYTES : size));
	if (!block)
		return NULL;
	block->is_small = size <= SMALL_BYTES;
	return block->bytes;
}

void *parser_malloc(size_t size)
{
	struct block *block = spares;

	if (!block || size > SMALL_BYTES)
		return resize(NULL, size);
	spares = block->next_spare;
	return block->bytes;
}

void parser_free(void *bytes)
{
	struct block *block = bytes ? block_of(bytes) : NULL;

	if (block && block->is_small) {
		block->next_spare = spares;
		spares = block;
	} else if (block) {
		free(block);
	}
}

void *parser_realloc(void *bytes, size_t size)
{
	if (!bytes)
		return parser_malloc(size);
	if (!block_of(bytes)->is_small)
		return resize(block_of(bytes), size);
	if (size <= SMALL_BYTES)
		return bytes;

	void *larger = resize(NULL, size);

	if (larger) {
		memcpy(larger, bytes, SMALL_BYTES);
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
