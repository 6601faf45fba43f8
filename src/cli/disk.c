#include "cli/disk.h"

#include "kustomize/load/remotes.h"

struct storage disk_open(void)
{
	struct fs *fs = fs_open_disk();

	return (struct storage){fs, remotes_new(fs)};
}

void disk_close(struct storage disk)
{
	remotes_free(disk.remotes);
	fs_close(disk.fs);
}
