/* Telling whether two URLs name one git repository. */
#ifndef KUSTC_TOOLS_GITOPS_REPOSITORY_URL_H
#define KUSTC_TOOLS_GITOPS_REPOSITORY_URL_H

#include "base/core/str.h"

/*
 * Returns "host/path" in lower case, without scheme, user, port or a final ".git", so that the
 * HTTPS and SSH addresses of a repository give one key. It holds no credentials.
 */
struct str repository_key(struct arena *arena, struct str url);

#endif
