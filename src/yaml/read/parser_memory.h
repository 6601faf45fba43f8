/*
 * The allocator that a statically linked libyaml uses: the Makefile renames its calls to these.
 * libyaml asks for four small blocks per scalar and the same buffers for each file, and per-thread
 * free lists serve those faster than malloc. Only libyaml may call these: blocks have a header.
 */
#ifndef KUSTC_YAML_READ_PARSER_MEMORY_H
#define KUSTC_YAML_READ_PARSER_MEMORY_H

#include <stddef.h>

void *parser_malloc(size_t size);
void *parser_realloc(void *bytes, size_t size);
char *parser_strdup(const char *text);
void parser_free(void *bytes);

#endif
