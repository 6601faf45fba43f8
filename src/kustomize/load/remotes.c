#include "kustomize/load/remotes.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/core/map.h"
#include "base/core/memory.h"
#include "io/net/http.h"
#include "io/net/libcurl.h"
#include "io/net/url.h"

struct remote {
	pthread_mutex_t lock; /* held during the fetch, so that other remotes need not wait */
	bool tried, unreachable;
	struct arena arena;
	struct diag diag;
	const struct clone *clone;
	struct str body;
};

struct remotes {
	pthread_mutex_t lock; /* guards the rest */
	struct scratch *scratch;
	struct arena arena;
	struct map by_key;
	ARRAY_OF(struct remote *) all;
	const struct libcurl *curl;
};

struct remotes *remotes_new(struct scratch *scratch)
{
	struct remotes *remotes = must_malloc(sizeof(*remotes));

	*remotes = (struct remotes){.lock = PTHREAD_MUTEX_INITIALIZER, .scratch = scratch};
	return remotes;
}

void remotes_free(struct remotes *remotes)
{
	ARRAY_EACH(remote, &remotes->all)
		arena_release(&(*remote)->arena);
	arena_release(&remotes->arena);
	free(remotes);
}

/* Returns the entry for `key`, locked. */
static struct remote *acquire(struct remotes *remotes, struct str key)
{
	pthread_mutex_lock(&remotes->lock);

	struct remote *remote = map_get(&remotes->by_key, key);

	if (!remote) {
		remote = ARENA_NEW(&remotes->arena, struct remote);
		*remote = (struct remote){.lock = PTHREAD_MUTEX_INITIALIZER};
		remote->diag.arena = &remote->arena;
		map_put(&remotes->arena, &remotes->by_key, str_copy(&remotes->arena, key), remote);
		ARRAY_PUSH(&remotes->arena, &remotes->all, remote);
	}
	pthread_mutex_unlock(&remotes->lock);
	pthread_mutex_lock(&remote->lock);
	return remote;
}

/* Unlocks the entry, and repeats its error, if it has one, at `pos`. */
static bool release(struct remote *remote, struct load_context *context, struct pos pos)
{
	struct diag *diag = context->diag;
	const struct diagnostic *error = diag_first_error(&remote->diag);

	remote->tried = true;
	pthread_mutex_unlock(&remote->lock);
	if (!error)
		return true;
	if (remote->unreachable)
		load_record_need(context, NEEDS_NETWORK);
	error_at(diag, pos, "%.*s", STR_ARG(error->message));
	if (error->hint.len)
		diag_hint(diag, "%.*s", STR_ARG(error->hint));
	return false;
}

const struct clone *remotes_clone(struct remotes *remotes, struct load_context *context,
				  struct pos pos, const struct git_url *url)
{
	/* The key is unique: a clone spec holds no "?", and no HTTP URL starts with a digit. */
	struct str key =
		str_format(context->arena, "%d %.*s?", url->submodules, STR_ARG(url->clone_spec));
	struct remote *remote = acquire(remotes, str_concat(context->arena, key, url->ref));

	if (!remote->tried)
		remote->clone = clone_repository(&remote->arena, &remote->diag, remotes->scratch,
						 url, &remote->unreachable);
	return release(remote, context, pos) ? remote->clone : NULL;
}

static const struct libcurl *shared_libcurl(struct remotes *remotes, struct diag *diag,
					    struct pos pos)
{
	pthread_mutex_lock(&remotes->lock);
	if (!remotes->curl)
		remotes->curl = libcurl_open(&remotes->arena, diag, pos);

	const struct libcurl *curl = remotes->curl;

	pthread_mutex_unlock(&remotes->lock);
	return curl;
}

static void download(const struct libcurl *curl, struct remote *remote, struct str url)
{
	struct http_response response;

	if (!http_get(curl, &remote->arena, &remote->diag, &(struct http_request){url},
		      &response)) {
		if (response.untrusted)
			diag_hint(&remote->diag, "set SSL_CERT_FILE to its certificate authority");
	} else if (!http_is_success(&response)) {
		error_at(&remote->diag, NO_POS, "cannot fetch %s: the server answered %s",
			 url_redacted(&remote->arena, url).ptr,
			 http_status_text(&remote->arena, response.status).ptr);
	}
	remote->body = response.body;
	remote->unreachable = response.unreachable || http_is_unavailable(&response);
}

bool remotes_download(struct remotes *remotes, struct load_context *context, struct located url,
		      struct str *body)
{
	const struct libcurl *curl = shared_libcurl(remotes, context->diag, url.pos);

	if (!curl) {
		load_record_need(context, NEEDS_NETWORK);
		return false;
	}

	struct remote *remote = acquire(remotes, url.text);

	if (!remote->tried)
		download(curl, remote, url.text);
	*body = remote->body;
	return release(remote, context, url.pos);
}
