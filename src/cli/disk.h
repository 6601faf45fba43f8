/* The storage that commands work on. */
#ifndef KUSTC_CLI_DISK_H
#define KUSTC_CLI_DISK_H

#include "io/fs/fs.h"
#include "kustomize/load/loader.h"

/* Opens the disk with an empty set of remotes. */
struct storage disk_open(void);
void disk_close(struct storage disk);

#endif
