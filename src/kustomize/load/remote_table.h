/* What all kinds of remote share: an entry each, and the bound on connections. Private. */
#ifndef KUSTC_KUSTOMIZE_LOAD_REMOTE_TABLE_H
#define KUSTC_KUSTOMIZE_LOAD_REMOTE_TABLE_H

#include <pthread.h>

#include "base/core/map.h"
#include "kustomize/load/remotes.h"

struct remote {
	pthread_mutex_t lock; /* held during the fetch, so that other remotes need not wait */
	size_t number;
	bool searched_cache;
	struct archive *archive; /* what the cache had, or a chart that has been pulled */
	bool is_settled; /* the members below are final */
	bool unreachable;
	struct arena arena;
	struct diag diag;
	const struct clone *clone;
	struct str body;
};

struct remotes {
	struct fs *disk;
	struct remote_options options;

	pthread_mutex_t lock; /* guards the rest */
	pthread_cond_t disconnected;
	unsigned connected;
	struct arena arena;
	struct map by_key;
	ARRAY_OF(struct remote *) all;
	struct str folder; /* a scratch folder, once one is needed */
	const struct libcurl *curl;
	struct map is_missing;
	struct str_list missing;
};

/* Returns the entry for a key of cache_key, locked, with `archive` looked up in the cache. */
struct remote *remote_lock(struct remotes *remotes, struct str key);

/* Unlocks the entry, and repeats its error, if it has one, at `pos`. */
bool remote_unlock(struct remote *remote, struct load_context *context, struct pos pos);

/* Runs the context's look-ahead, which may settle this entry too, so it is unlocked meanwhile. */
void remote_look_ahead(struct remote *remote, const struct load_context *context);

/* The network may be used only between these calls. The first waits for a free connection. */
void remotes_connect(struct remotes *remotes);
void remotes_disconnect(struct remotes *remotes);

/* Reports why the remote `shown` cannot be used offline. */
void remotes_refuse_offline(const struct remotes *remotes, struct diag *diag, struct located shown);

/* Sets `*path` to a temporary path that is the entry's own, with nothing there yet. */
bool remote_temporary_path(struct remotes *remotes, struct remote *remote, struct diag *diag,
			   struct str *path);

#endif
