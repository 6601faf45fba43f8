/*
 * Linked into a copy of kustc with the linker's --wrap. At exit it prints how many heap
 * allocations were made, apart from those made while libyaml was at work.
 */
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <yaml.h>

static atomic_size_t allocations;
static _Thread_local bool in_libyaml;

/* Declares real_NAME and starts the definition of what the program calls instead of NAME. */
#define WRAPPER(type, name, ...)                                \
	type real_##name(__VA_ARGS__) __asm__("__real_" #name); \
	type wrap_##name(__VA_ARGS__) __asm__("__wrap_" #name); \
	type wrap_##name(__VA_ARGS__)

WRAPPER(void *, malloc, size_t size)
{
	allocations += !in_libyaml;
	return real_malloc(size);
}

WRAPPER(void *, calloc, size_t count, size_t size)
{
	allocations += !in_libyaml;
	return real_calloc(count, size);
}

WRAPPER(void *, realloc, void *block, size_t size)
{
	allocations += !in_libyaml;
	return real_realloc(block, size);
}

WRAPPER(int, yaml_parser_initialize, yaml_parser_t *parser)
{
	in_libyaml = true;

	int ok = real_yaml_parser_initialize(parser);

	in_libyaml = false;
	return ok;
}

WRAPPER(int, yaml_parser_parse, yaml_parser_t *parser, yaml_event_t *event)
{
	in_libyaml = true;

	int ok = real_yaml_parser_parse(parser, event);

	in_libyaml = false;
	return ok;
}

/* kustc leaves by _exit, which would skip the report. */
_Noreturn void leave_with_report(int status) __asm__("__wrap__exit");

void leave_with_report(int status)
{
	exit(status);
}

__attribute__((destructor)) static void report(void)
{
	(void)fprintf(stderr, "allocations: %zu\n", (size_t)allocations);
}
