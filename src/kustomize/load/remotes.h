/*
 * The repositories and files that this process has fetched. Each is fetched once, by the first
 * thread to ask, and a failure is remembered too. Results last as long as the `remotes`. A
 * failure to reach a remote is logged as NEEDS_NETWORK.
 */
#ifndef KUSTC_KUSTOMIZE_LOAD_REMOTES_H
#define KUSTC_KUSTOMIZE_LOAD_REMOTES_H

#include "io/git/clone.h"
#include "kustomize/load/loader.h"

struct remotes;

struct remotes *remotes_new(struct scratch *scratch);
void remotes_free(struct remotes *remotes);

/* Clones the repository at the URL's ref. Returns NULL after an error at `pos`. */
const struct clone *remotes_clone(struct remotes *remotes, struct load_context *context,
				  struct pos pos, const struct git_url *url);

/* The body of an HTTP URL, followed by a NUL. A status other than 2xx is an error. */
bool remotes_download(struct remotes *remotes, struct load_context *context, struct located url,
		      struct str *body);

#endif
