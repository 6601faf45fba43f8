/* A part of another fs: one folder, less some of its files. Nothing else can be read through it. */
#ifndef KUSTC_IO_FS_VIEW_H
#define KUSTC_IO_FS_VIEW_H

#include "io/fs/fs.h"

struct fs_view {
	struct fs *base;
	struct str top; /* a real folder */

	/*
	 * Optional. Says why the view lacks a `path` below `top`, as a hint for a message, or gives
	 * "". It must also answer for what lies in a hidden folder. Any thread may call it.
	 */
	struct str (*hides)(void *context, struct arena *arena, struct str path, enum fs_kind kind);
	void *context;

	/* Optional. Does the work of fs_add_view_inputs for a path in or below `top`. */
	void (*add_inputs)(void *context, struct arena *arena, struct str path, bool is_listed,
			   struct str_list *inputs);

	struct str_list other_tops; /* more real folders that it has; not with `hides` */
};

/*
 * A path outside `top` fails with FS_OUTSIDE, whether it exists or not, and a hidden one is
 * missing. The result borrows all that `view` points to. The caller closes it with fs_close.
 */
struct fs *fs_open_view(struct fs_view view);

/* Whether `fs` is a view. */
bool fs_is_view(const struct fs *fs);

/* What `hides` says of a real path that is missing from `fs`; "" unless `fs` is a view. */
struct str fs_why_hidden(const struct fs *fs, struct arena *arena, struct str path);

/*
 * Appends the paths that decide whether a view hides the real `path`, and with `is_listed` whether
 * it hides the entries of that folder. Appends nothing unless `fs` is a view.
 */
void fs_add_view_inputs(const struct fs *fs, struct arena *arena, struct str path, bool is_listed,
			struct str_list *inputs);

#endif
