/* When each kind of remote is taken from the cache, revalidated or fetched. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/core/path.h"
#include "io/git/cached_clone.h"
#include "io/net/libcurl.h"
#include "io/net/revalidate.h"
#include "io/net/url.h"
#include "kustomize/load/remote_table.h"

static void settle_offline(const struct remotes *remotes, struct remote *remote, struct str shown)
{
	remotes_refuse_offline(remotes, &remote->diag, (struct located){shown});
	remote->unreachable = true;
}

/* If the entry cannot be revalidated, the fetch says why, as it would with no cache. */
static void fetch_clone(struct remotes *remotes, struct remote *remote,
			const struct clone_request *request)
{
	struct arena *arena = &remote->arena;
	struct cache *cache = remotes->options.cache;

	remotes_connect(remotes);
	if (remote->archive && cached_clone_is_current(remote->archive, arena, request))
		remote->clone = cached_clone_open(cache, remote->archive, arena, request, false);
	else
		remote->clone =
			clone_repository(arena, &remote->diag, request, &remote->unreachable);
	remotes_disconnect(remotes);
	if (cache && remote->clone && !remote->clone->cached)
		cached_clone_store(cache, arena, &request->url, remote->clone);
}

static bool needs_no_network(const struct remotes *remotes, const struct remote *remote,
			     bool is_pinned)
{
	return remote->archive && (is_pinned || remotes->options.offline);
}

static void settle_clone(struct remotes *remotes, struct remote *remote, const struct git_url *url)
{
	struct arena *arena = &remote->arena;
	struct clone_request request = {remotes->disk,
					{.host = str_copy(arena, url->host),
					 .clone_spec = str_copy(arena, url->clone_spec),
					 .ref = str_copy(arena, url->ref),
					 .timeout_ms = url->timeout_ms,
					 .submodules = url->submodules}};

	remote->is_settled = true;
	if (!git_url_check(&remote->diag, url) ||
	    !remote_temporary_path(remotes, remote, &remote->diag, &request.root))
		return;
	if (needs_no_network(remotes, remote, git_url_is_pinned(url)))
		remote->clone = cached_clone_open(remotes->options.cache, remote->archive, arena,
						  &request, remotes->options.offline);
	else if (remotes->options.offline)
		settle_offline(remotes, remote, git_url_describe(arena, url));
	else
		fetch_clone(remotes, remote, &request);
}

const struct clone *remotes_clone(struct remotes *remotes, struct load_context *context,
				  struct pos pos, const struct git_url *url)
{
	struct remote *remote = remote_lock(remotes, cached_clone_key(context->arena, url));

	if (!needs_no_network(remotes, remote, git_url_is_pinned(url)))
		remote_look_ahead(remote, context);
	if (!remote->is_settled)
		settle_clone(remotes, remote, url);
	return remote_unlock(remote, context, pos) ? remote->clone : NULL;
}

bool remotes_know_folder(struct remotes *remotes, struct arena *arena, const struct git_url *url)
{
	if (!remotes->options.cache)
		return false;

	struct remote *remote = remote_lock(remotes, cached_clone_key(arena, url));
	struct archive_member *found;
	bool is_known =
		remote->archive &&
		archive_find(remote->archive, path_join(arena, STR("/"), url->path), &found) == 0 &&
		found->kind == MEMBER_FOLDER;

	pthread_mutex_unlock(&remote->lock);
	return is_known;
}

static const struct libcurl *shared_libcurl(struct remotes *remotes, struct diag *diag)
{
	pthread_mutex_lock(&remotes->lock);
	if (!remotes->curl)
		remotes->curl = libcurl_open(&remotes->arena, diag, NO_POS);

	const struct libcurl *curl = remotes->curl;

	pthread_mutex_unlock(&remotes->lock);
	return curl;
}

static bool ask_server(struct remotes *remotes, struct remote *remote,
		       const struct http_request *request, struct http_response *response)
{
	const struct libcurl *curl = shared_libcurl(remotes, &remote->diag);

	remote->unreachable = true;
	if (!curl)
		return false;
	remotes_connect(remotes);

	bool ok = http_get(curl, &remote->arena, &remote->diag, request, response);

	remotes_disconnect(remotes);
	if (!ok && response->untrusted)
		diag_hint(&remote->diag, "set SSL_CERT_FILE to its certificate authority");
	remote->unreachable = response->unreachable || http_is_unavailable(response);
	return ok;
}

static void keep_download(struct cache *cache, struct arena *arena, struct str key,
			  const struct http_response *response)
{
	if (response->headers.no_store)
		cache_remove(cache, key);
	else
		cache_put(cache, key,
			  &(struct archive_content){revalidate_version(arena, response),
						    .text = response->body});
}

/* `remote->body` holds what the cache had, if it had anything. */
static void download(struct remotes *remotes, struct remote *remote, struct str key, struct str url)
{
	struct http_request request = {url};
	struct http_response response;

	if (remote->archive)
		request.known_version = archive_top(remote->archive)->name;
	if (!ask_server(remotes, remote, &request, &response) || response.is_known_version)
		return;
	remote->body = response.body;
	if (!http_is_success(&response))
		error_at(&remote->diag, NO_POS, "cannot fetch %s: the server answered %s",
			 url_redacted(&remote->arena, url).ptr,
			 http_status_text(&remote->arena, response.status).ptr);
	else if (remotes->options.cache)
		keep_download(remotes->options.cache, &remote->arena, key, &response);
}

static void drop_archive(struct remote *remote)
{
	archive_close(remote->archive);
	remote->archive = NULL;
}

static void settle_download(struct remotes *remotes, struct remote *remote, struct str key,
			    struct str url)
{
	remote->is_settled = true;
	if (!remotes->options.offline)
		download(remotes, remote, key, url);
	else if (!remote->archive)
		settle_offline(remotes, remote, url_redacted(&remote->arena, url));
	drop_archive(remote);
}

bool remotes_download(struct remotes *remotes, struct load_context *context, struct located url,
		      struct str *body)
{
	struct str key = cache_key(context->arena, CACHE_HTTP, &url.text, 1);
	struct remote *remote = remote_lock(remotes, key);
	struct archive *entry = remote->archive;

	if (entry && !remote->body.ptr &&
	    archive_read(entry, &remote->arena, archive_top(entry), &remote->body) != 0)
		drop_archive(remote);
	if (!needs_no_network(remotes, remote, false))
		remote_look_ahead(remote, context);
	if (!remote->is_settled)
		settle_download(remotes, remote, key, url.text);
	*body = remote->body;
	return remote_unlock(remote, context, url.pos);
}

void remotes_discard_download(struct remotes *remotes, struct arena *arena, struct str url)
{
	if (remotes->options.cache)
		cache_remove(remotes->options.cache, cache_key(arena, CACHE_HTTP, &url, 1));
}

/* Copies the chart at once, since a plugin may write to its folder later. NULL on failure. */
static struct archive *pack_chart(struct remotes *remotes, struct remote *remote,
				  const struct archive_content *chart)
{
	struct diag ignored = {.arena = &remote->arena};
	struct str path;

	if (!remote_temporary_path(remotes, remote, &ignored, &path))
		return NULL;

	int file = open(path.ptr, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);

	if (file >= 0 && archive_write(remotes->disk, file, 0, chart) == 0)
		return archive_open(file, 0);
	if (file >= 0)
		close(file);
	return NULL;
}

static bool pull_chart(struct remotes *remotes, struct load_context *context,
		       const struct chart_request *request)
{
	if (remotes->options.offline) {
		load_record_need(context, NEEDS_NETWORK);
		remotes_refuse_offline(remotes, context->diag, request->shown);
		return false;
	}
	remotes_connect(remotes);

	bool ok = request->pull(request->context);

	remotes_disconnect(remotes);
	return ok;
}

static void keep_chart(struct remotes *remotes, struct remote *remote,
		       const struct chart_request *request)
{
	struct archive_content chart = {.folder = request->folder};

	drop_archive(remote);
	remote->archive = pack_chart(remotes, remote, &chart);
	remote->is_settled = remote->archive != NULL;
	if (remote->archive && remotes->options.cache)
		cache_put(remotes->options.cache, request->key, &chart);
}

/* A failure is not remembered: helm's message belongs to the build that ran it. */
bool remotes_chart(struct remotes *remotes, struct load_context *context,
		   const struct chart_request *request, struct archive **kept)
{
	*kept = NULL;
	if (!request->key.len)
		return pull_chart(remotes, context, request);

	struct remote *remote = remote_lock(remotes, request->key);
	bool ok = true;

	if (!remote->is_settled && remote->archive && !archive_is_whole(remote->archive))
		drop_archive(remote);
	remote->is_settled |= needs_no_network(remotes, remote, request->is_pinned);
	remote_look_ahead(remote, context);
	if (remote->is_settled)
		*kept = remote->archive;
	else if (pull_chart(remotes, context, request))
		keep_chart(remotes, remote, request);
	else
		ok = false;
	pthread_mutex_unlock(&remote->lock);
	return ok;
}
