/* The disk as a command opens it: cleaned up after even if a signal or exit ends the process. */
#ifndef KUSTC_CLI_DISK_H
#define KUSTC_CLI_DISK_H

#include "load/fs.h"

/* Use these in place of fs_open_disk and fs_close, for one fs at a time. */
struct fs *disk_open(void);
void disk_close(struct fs *fs);

#endif
