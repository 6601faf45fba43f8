/*
 * Writes results. A file is replaced by renaming a finished copy over it, so a failure, a full
 * disk or a signal leaves the old one whole and no copy behind. Its mode is kept, and symlinks are
 * written through. A mounted file, or one in a folder that may not be changed, is overwritten, and
 * restored if that fails. A pipe, a device or /dev/stdout is simply written to.
 *
 * The contents are `count` slices, one after another. Each function gives false and an error on
 * failure, provided that the program ignores SIGPIPE and SIGXFSZ.
 */
#ifndef KUSTC_BASE_OS_OUTPUT_H
#define KUSTC_BASE_OS_OUTPUT_H

#include "base/diag/diag.h"

/* Writes everything to an open descriptor, which messages call `name`. */
bool output_write(struct diag *diag, int fd, struct str name, const struct str *parts,
		  size_t count);

/* Creates or replaces one file, whose folder must exist. */
bool output_replace(struct diag *diag, struct str path, const struct str *parts, size_t count);

/*
 * A set of files, none of which changes until all have been written out. Set `arena` and `diag`,
 * zero the rest, and end with output_commit or output_abandon.
 */
struct output_batch {
	struct arena *arena;
	struct diag *diag;
	ARRAY_OF(struct staged_file) files;
	ARRAY_OF(struct made_folder) made_folders;
};

/*
 * Makes the folders that `path` lacks, and writes the contents to a temporary file beside it. A
 * failure abandons the batch.
 */
bool output_stage(struct output_batch *batch, struct str path, const struct str *parts,
		  size_t count);

/* Makes a folder that may stay empty, and those above it. A failure abandons the batch. */
bool output_stage_folder(struct output_batch *batch, struct str path);

/* Moves what `other` has staged to the end of `batch`. The arena of `other` must last as long. */
void output_adopt(struct output_batch *batch, struct output_batch *other);

/*
 * Puts the files in place, and ends the batch. Writes go before renames, as they are likelier to
 * fail. Once a regular file has changed, a signal waits until all have.
 */
bool output_commit(struct output_batch *batch);

/* Removes the staged copies and the folders made for them. Does nothing to an ended batch. */
void output_abandon(struct output_batch *batch);

#endif
