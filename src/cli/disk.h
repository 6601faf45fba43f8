/* Opens the disk so that temporary folders are removed even after a signal or an early exit. */
#ifndef KUSTC_CLI_DISK_H
#define KUSTC_CLI_DISK_H

#include "io/fs/fs.h"
#include "kustomize/load/loader.h"

/* Opens the disk with an empty set of remotes. Only one may be open at a time. */
struct storage disk_open(void);
void disk_close(struct storage disk);

#endif
