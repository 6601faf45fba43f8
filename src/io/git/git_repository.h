/* Facts about the git repository on the disk. Having no repository, or no git, is no error here. */
#ifndef KUSTC_IO_GIT_GIT_REPOSITORY_H
#define KUSTC_IO_GIT_GIT_REPOSITORY_H

#include "io/fs/fs.h"

/* The nearest folder at or above the real `folder` that has a `.git`, or "". It runs no program. */
struct str git_find_top(struct fs *disk, struct arena *arena, struct str folder);

/* The URLs of its remotes. They may hold credentials. */
struct str_list git_remote_urls(struct fs *disk, struct arena *arena, struct str top);

#endif
