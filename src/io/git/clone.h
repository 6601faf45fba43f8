/* Checking out one revision of a remote repository, through the user's own git. */
#ifndef KUSTC_IO_GIT_CLONE_H
#define KUSTC_IO_GIT_CLONE_H

#include "base/diag/diag.h"
#include "io/fs/fs.h"
#include "io/git/git_url.h"

struct clone_request {
	struct fs *disk;
	struct git_url url; /* has passed git_url_check */
	struct str
		root; /* a real path in a scratch folder, followed by a NUL; nothing is there yet */
};

struct clone {
	struct str root;
	struct str shown; /* the repository's URL without credentials */
	struct fs *fs; /* through which to read it */
	struct cached_clone *cached; /* NULL if `fs` is the disk; see cached_clone.h */
};

/*
 * The result lives in `arena`. NULL after an error, with `*unreachable` set unless the URL is at
 * fault or the server says that it lacks what is asked for.
 */
const struct clone *clone_repository(struct arena *arena, struct diag *diag,
				     const struct clone_request *request, bool *unreachable);

/* The id of the commit or tag that clone_repository has fetched; "" if that cannot be read. */
struct str clone_fetched_id(struct arena *arena, const struct clone *clone);

/* The id that it would fetch now, from one `git ls-remote`; "" if that cannot be found out. */
struct str clone_ask_for_id(struct arena *arena, const struct clone_request *request);

#endif
