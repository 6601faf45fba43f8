/*
 * The repositories, files and charts that this process has fetched, or has found in its cache. Each
 * is fetched once, by the first thread to ask. Results last as long as the `remotes`. A failure to
 * reach a remote is logged as NEEDS_NETWORK. The context's `look_ahead` runs before any waiting for
 * the network.
 */
#ifndef KUSTC_KUSTOMIZE_LOAD_REMOTES_H
#define KUSTC_KUSTOMIZE_LOAD_REMOTES_H

#include "io/cache/cache.h"
#include "io/git/clone.h"
#include "kustomize/load/loader.h"

struct remote_options {
	struct cache *cache; /* borrowed; may be NULL */
	bool offline;
	unsigned connections; /* how many remotes are fetched at once; 0 for the default */
};

struct remotes;

/* The result borrows `disk`. */
struct remotes *remotes_new(struct fs *disk);
void remotes_free(struct remotes *remotes);

/* Call this before anything is fetched, if at all. */
void remotes_configure(struct remotes *remotes, struct remote_options options);

unsigned remotes_connections(const struct remotes *remotes);

/* Clones the repository at the URL's ref. NULL after an error at `pos`, which is remembered. */
const struct clone *remotes_clone(struct remotes *remotes, struct load_context *context,
				  struct pos pos, const struct git_url *url);

/* Whether the cache knows the URL as a folder of a repository. This never uses the network. */
bool remotes_know_folder(struct remotes *remotes, struct arena *arena, const struct git_url *url);

/* The body of an HTTP URL, followed by a NUL. Any status but 2xx is an error, and is remembered. */
bool remotes_download(struct remotes *remotes, struct load_context *context, struct located url,
		      struct str *body);

/* Takes a URL's body out of the cache, as it has turned out to be the web page of a repository. */
void remotes_discard_download(struct remotes *remotes, struct arena *arena, struct str url);

struct chart_request {
	struct str key; /* from cache_key; "" for a chart that is not to be kept */
	struct located shown;
	bool is_pinned; /* what the cache has is current */
	struct str folder; /* where `pull` puts the chart */
	bool (*pull)(void *context); /* reports its own errors */
	void *context;
};

/* Either sets `*kept` to the chart, or sets it to NULL and calls `pull`. */
bool remotes_chart(struct remotes *remotes, struct load_context *context,
		   const struct chart_request *request, struct archive **kept);

/* Adds to remotes_missing if the remotes are offline. `shown` is copied. */
void remotes_note_unreachable(struct remotes *remotes, struct str shown);

/* What the cache has been found to lack, sorted. Call this once all builds have ended. */
const struct str_list *remotes_missing(struct remotes *remotes);

#endif
