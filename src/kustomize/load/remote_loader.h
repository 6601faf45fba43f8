/* Private to the loader: reading files from HTTP URLs, and entering git repositories. */
#ifndef KUSTC_KUSTOMIZE_LOAD_REMOTE_LOADER_H
#define KUSTC_KUSTOMIZE_LOAD_REMOTE_LOADER_H

#include "io/git/git_url.h"
#include "kustomize/load/loader.h"

/* As loader_enter, for the `url` parsed from `written`. `referrer` is NULL for a build's target. */
const struct loader *remote_enter(struct load_context *context, struct storage storage,
				  const struct loader *referrer, struct located written,
				  const struct git_url *url);

/* As loader_read and loader_resolve, for an HTTP URL. */
const struct source *remote_read(struct load_context *context, const struct loader *loader,
				 struct located url);
bool remote_resolve(struct load_context *context, const struct loader *loader, struct located url,
		    struct load_entry *entry);

/* How messages name an absolute path in a clone: "REPOSITORY//PATH". */
struct str remote_show(struct arena *arena, const struct clone *clone, struct str path);

#endif
