/* Small things that each operating system does in its own way. */
#ifndef KUSTC_BASE_OS_SYSTEM_H
#define KUSTC_BASE_OS_SYSTEM_H

#include "base/core/str.h"

/*
 * Opens a file that holds `text` and never reaches a disk. Returns its descriptor, or -1 where
 * that cannot be done: on macOS, and without /proc. Until the caller closes it, `*path`, which
 * lives in `arena`, names the file within this process.
 */
int system_open_memory_file(struct arena *arena, struct str text, struct str *path);

/* Whether `path`, which does not exist, is what a link such as /dev/stdin names for a pipe. */
bool system_names_pipe(struct str path);

/* Loads libcurl, or returns NULL. Never unload it: its TLS library registers exit handlers. */
void *system_load_libcurl(void);

/* Stores the function `name` of `library` in the function pointer at `pointer`. False if absent. */
bool system_find_function(void *library, const char *name, void *pointer);

#endif
