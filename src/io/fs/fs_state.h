/* What an fs holds. Private to this folder. */
#ifndef KUSTC_IO_FS_FS_STATE_H
#define KUSTC_IO_FS_FS_STATE_H

#include "io/fs/fs.h"
#include "io/fs/piped_input.h"

struct fs {
	const struct fs_backend *backend;
	void *state;
	struct fs *disk;
	char *working_dir;
	struct scratch *scratch;
	struct piped_input piped_input; /* only the disk's is used */
};

#endif
