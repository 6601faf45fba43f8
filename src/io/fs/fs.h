/*
 * Access to files, on the disk or in another back end such as a git revision. Any thread may use an
 * fs. Paths are absolute; a real path is clean and passes through no link. Failures are errno
 * values, which the caller turns into messages.
 */
#ifndef KUSTC_IO_FS_FS_H
#define KUSTC_IO_FS_FS_H

#include <errno.h>

#include "base/core/str.h"

#define FS_OUTSIDE EXDEV /* the error for a path outside a view; see view.h */
#define FS_DAMAGED EBADMSG /* the error for a cached file that fails its checksum */

struct fs;
struct scratch;

enum fs_kind {
	FS_MISSING,
	FS_FILE,
	FS_FOLDER,
	FS_LINK,
	FS_SPECIAL, /* a pipe, socket or device */
};

struct fs_entry {
	struct str name;
	enum fs_kind kind;
};

struct fs_entries {
	ARRAY_MEMBERS(struct fs_entry);
};

/*
 * What a back end provides. Only the last component of `path` can be a link, and no operation
 * follows it. Each may be called from several threads at once and returns 0 or an errno value,
 * ENOENT for a missing path. Results live in `arena`.
 */
struct fs_backend {
	int (*kind)(void *state, const char *path, enum fs_kind *kind);

	/*
	 * The text is followed by a NUL. Anything but a regular file fails without waiting: a
	 * folder with EISDIR. A file over LIMIT_FILE_BYTES fails with EFBIG.
	 */
	int (*read)(void *state, struct arena *arena, const char *path, struct str *text);
	int (*read_link)(void *state, struct arena *arena, const char *path, struct str *target);

	/* Appends in any order, without "." and "..". */
	int (*list)(void *state, struct arena *arena, const char *path, struct fs_entries *entries);
	void (*close)(void *state); /* may be NULL */
};

/* Its `state` is NULL. Another back end may pass it the paths that it does not cover. */
extern const struct fs_backend fs_disk_backend;

/* The caller closes the result, which removes its temporary folders. Commands use cli/disk.h. */
struct fs *fs_open_disk(void);

/*
 * The result owns `state`. It shares the working directory and scratch of `disk`, which must
 * outlive it.
 */
struct fs *fs_open_backend(struct fs *disk, const struct fs_backend *backend, void *state);
void fs_close(struct fs *fs);

/* Gives the disk a back end that adds to its files. It owns `state`. No thread may be using it. */
void fs_replace_backend(struct fs *disk, const struct fs_backend *backend, void *state);

/* The state of `fs` if it has this back end, or else NULL. */
void *fs_state_of(const struct fs *fs, const struct fs_backend *backend);

/* `fs` itself, or the disk that it was opened from. */
struct fs *fs_disk(struct fs *fs);

/* Tracks temporary folders and child processes until the disk is closed; see base/os/scratch.h. */
struct scratch *fs_scratch(struct fs *fs);

/* The real working directory; "" if it has been removed. */
struct str fs_working_dir(const struct fs *fs);

/* A path from the command line made absolute and clean, as kustomize does it. */
struct str fs_absolute(const struct fs *fs, struct arena *arena, struct str path);

/* Only `path` is required. */
struct fs_query {
	struct str path;
	struct str known; /* a real folder: what `path` shares with it is not looked up again */
	struct str read_within; /* a real folder: a file found in or below it is read too */
	struct str_list *probed; /* receives the links crossed, and a missing path */
};

struct fs_found {
	struct str path; /* real, with a NUL after it; for FS_MISSING, where the search ended */
	enum fs_kind kind; /* never FS_LINK */
	int error; /* why it is missing, or could not be read */
	bool crossed_link;
	struct str text; /* `ptr` is NULL unless the file was read */
};

/* Follows the links in a path. The result lives in `arena`. */
struct fs_found fs_find(struct fs *fs, struct arena *arena, struct fs_query query);

/* fs_read and fs_list take a real path. `text` is followed by a NUL. */
int fs_read(struct fs *fs, struct arena *arena, struct str path, struct str *text);

/* Sets `entries`, in byte order of their names. A link is reported as FS_LINK. */
int fs_list(struct fs *fs, struct arena *arena, struct str path, struct fs_entries *entries);

/*
 * Reads a file that the user names outside any kustomization. It takes any path on the disk,
 * follows links, and waits for a pipe such as `<(command)`. LIMIT_FILE_BYTES still applies.
 */
int fs_read_stream(struct arena *arena, struct str path, struct str *text);

/* Like fs_read_stream for standard input, which may be a socket that /dev/stdin cannot open. */
int fs_read_standard_input(struct arena *arena, struct str *text);

/* The one standard input of the process; see io/fs/piped_input.h. */
struct piped_input *fs_piped_input(struct fs *fs);

#endif
