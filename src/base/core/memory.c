#include "base/core/memory.h"

#include <stdio.h>
#include <stdlib.h>

static void (*end_process)(void);

void out_of_memory_ends_with(void (*end)(void))
{
	end_process = end;
}

void out_of_memory(void)
{
	(void)fputs("kustc: error: out of memory\n", stderr);
	if (end_process)
		end_process();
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
