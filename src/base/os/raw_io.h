/* Whole reads and writes, below output.h. Each returns 0 or an errno value. */
#ifndef KUSTC_BASE_OS_RAW_IO_H
#define KUSTC_BASE_OS_RAW_IO_H

#include "base/core/str.h"

/* Both write all the parts, and wait if `fd` is non-blocking and full. */
int write_parts(int fd, const struct str *parts, size_t count);
int write_and_close(int fd, const struct str *parts, size_t count);

/* Rewrites a regular file in place. `old` is what it holds now, and holds again after a failure. */
int overwrite_file(const char *path, struct str old, struct str text);

/* Reads a file of any size into `arena`. Input goes through io/fs instead, which has limits. */
int read_whole_file(struct arena *arena, const char *path, struct str *text);

#endif
