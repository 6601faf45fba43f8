/* Checking out one revision of a remote repository, through the user's own git. */
#ifndef KUSTC_IO_GIT_CLONE_H
#define KUSTC_IO_GIT_CLONE_H

#include "base/os/scratch.h"
#include "io/git/git_url.h"

struct clone {
	struct str root; /* the real path of a temporary folder */
	struct str shown; /* the repository's URL without credentials */
};

/*
 * The result lives in `arena`, and its files last as long as `scratch`. NULL after an error, with
 * `*unreachable` set unless the URL is at fault or the server says that it lacks what is asked for.
 */
const struct clone *clone_repository(struct arena *arena, struct diag *diag,
				     struct scratch *scratch, const struct git_url *url,
				     bool *unreachable);

#endif
