/*
 * The objects of one repository, with files as a checkout would write them: fetched in batches if
 * the clone is partial, and with the line endings that git's settings ask for. One thread at a
 * time.
 */
#ifndef KUSTC_IO_GIT_GIT_STORE_H
#define KUSTC_IO_GIT_GIT_STORE_H

#include "base/core/map.h"
#include "io/git/git_objects.h"

struct git_store {
	struct arena *arena;
	struct git_repository repository;
	struct subprocess_stream *objects;

	/* The caller sets these. */
	struct str folder; /* where the repository's files appear; a submodule may have moved */
	struct str commit; /* whose files are read, in hexadecimal; "" for those of the index */

	/* The rest is filled in on first use. */
	bool has_config, is_partial;
	bool all_is_text, text_has_crlf; /* for a file whose attributes do not say */
	struct subprocess_stream *attributes;
	struct map fetched; /* a set of extensions */
};

/* The store lives in `arena`, which must last until it is closed. NULL after an error. */
struct git_store *git_store_open(struct arena *arena, struct diag *diag,
				 const struct git_repository *repository);
void git_store_close(struct git_store *store);

/* Reads the blob `id`, in hexadecimal, of the file at `path`. Returns what git_objects_read does.
 */
int git_store_read(struct git_store *store, struct arena *arena, struct str path, struct str id,
		   struct str *content);

/* Whether a checkout of text at `path` turns each LF into CRLF. */
bool git_store_adds_cr(struct git_store *store, struct arena *scratch, struct str path);

/* Whether a commit of the file at `path` turns each CRLF into LF. */
bool git_store_drops_cr(struct git_store *store, struct arena *scratch, struct str path);

#endif
