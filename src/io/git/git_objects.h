/* Reading a repository's objects through one `git cat-file`. One thread at a time. */
#ifndef KUSTC_IO_GIT_GIT_OBJECTS_H
#define KUSTC_IO_GIT_GIT_OBJECTS_H

#include "io/git/git_repository.h"

struct git_object {
	struct str id; /* in hexadecimal */
	struct str type, content;
};

/*
 * Starts `git cat-file`; returns NULL after an error. The caller ends it with subprocess_finish,
 * and `arena` must last until then.
 */
struct subprocess_stream *git_objects_open(struct arena *arena, struct diag *diag,
					   const struct git_repository *repository);

/*
 * `name` is anything that git can resolve; it goes through a pipe, so it is never an option.
 * The object lives in `arena`. Returns 0, ENOENT, EFBIG past LIMIT_FILE_BYTES, or EIO.
 */
int git_objects_read(struct subprocess_stream *objects, struct arena *arena, struct str name,
		     struct git_object *object);

/* Receives one object as git_objects_read does, for a caller that has sent several ids at once. */
int git_objects_receive(struct subprocess_stream *objects, struct arena *arena,
			struct git_object *object);

/* A tree object holds ids as bytes, and everything else of git's spells them in hexadecimal. */
struct str git_id_to_hex(struct arena *arena, struct str id);
struct str git_id_from_hex(struct arena *arena, struct str text);

/* Whether `content` is that of the blob with this binary id, which is a SHA-1 or a SHA-256. */
bool git_blob_is(struct arena *arena, struct str id, struct str content);

#endif
