#include "kustomize/load/remote_table.h"

#include <stdlib.h>

#include "base/core/memory.h"
#include "base/os/scratch.h"

enum { DEFAULT_CONNECTIONS = 32 };

struct remotes *remotes_new(struct fs *disk)
{
	struct remotes *remotes = must_malloc(sizeof(*remotes));

	*remotes = (struct remotes){.disk = disk,
				    .lock = PTHREAD_MUTEX_INITIALIZER,
				    .disconnected = PTHREAD_COND_INITIALIZER};
	return remotes;
}

void remotes_free(struct remotes *remotes)
{
	ARRAY_EACH(each, &remotes->all) {
		struct remote *remote = *each;

		if (remote->clone && remote->clone->cached)
			fs_close(remote->clone->fs);
		archive_close(remote->archive);
		arena_release(&remote->arena);
	}
	arena_release(&remotes->arena);
	free(remotes);
}

void remotes_configure(struct remotes *remotes, struct remote_options options)
{
	remotes->options = options;
}

unsigned remotes_connections(const struct remotes *remotes)
{
	return remotes->options.connections ? remotes->options.connections : DEFAULT_CONNECTIONS;
}

static struct remote *find_or_add(struct remotes *remotes, struct str key)
{
	pthread_mutex_lock(&remotes->lock);

	struct remote *remote = map_get(&remotes->by_key, key);

	if (!remote) {
		remote = ARENA_NEW(&remotes->arena, struct remote);
		*remote = (struct remote){.lock = PTHREAD_MUTEX_INITIALIZER,
					  .number = remotes->all.count};
		remote->diag.arena = &remote->arena;
		map_put(&remotes->arena, &remotes->by_key, str_copy(&remotes->arena, key), remote);
		ARRAY_PUSH(&remotes->arena, &remotes->all, remote);
	}
	pthread_mutex_unlock(&remotes->lock);
	return remote;
}

struct remote *remote_lock(struct remotes *remotes, struct str key)
{
	struct remote *remote = find_or_add(remotes, key);

	pthread_mutex_lock(&remote->lock);
	if (remotes->options.cache && !remote->searched_cache)
		remote->archive = cache_find(remotes->options.cache, key);
	remote->searched_cache = true;
	return remote;
}

bool remote_unlock(struct remote *remote, struct load_context *context, struct pos pos)
{
	struct diag *diag = context->diag;
	const struct diagnostic *error = diag_first_error(&remote->diag);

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

void remote_look_ahead(struct remote *remote, const struct load_context *context)
{
	const struct look_ahead *look_ahead = context->look_ahead;

	if (!remote->is_settled && look_ahead) {
		pthread_mutex_unlock(&remote->lock);
		look_ahead->run(look_ahead->context);
		pthread_mutex_lock(&remote->lock);
	}
}

void remotes_connect(struct remotes *remotes)
{
	pthread_mutex_lock(&remotes->lock);
	while (remotes->connected == remotes_connections(remotes))
		pthread_cond_wait(&remotes->disconnected, &remotes->lock);
	remotes->connected++;
	pthread_mutex_unlock(&remotes->lock);
}

void remotes_disconnect(struct remotes *remotes)
{
	pthread_mutex_lock(&remotes->lock);
	remotes->connected--;
	pthread_cond_signal(&remotes->disconnected);
	pthread_mutex_unlock(&remotes->lock);
}

void remotes_refuse_offline(const struct remotes *remotes, struct diag *diag, struct located shown)
{
	bool has_cache = remotes->options.cache != NULL;

	error_at(diag, shown.pos, "cannot fetch %.*s: --offline is set, and %s",
		 STR_ARG(shown.text), has_cache ? "the cache lacks it" : "there is no cache");
	diag_hint(diag, "%s",
		  has_cache ? "run once without --offline to fill the cache"
			    : "name one with --cache or KUSTC_CACHE");
}

bool remote_temporary_path(struct remotes *remotes, struct remote *remote, struct diag *diag,
			   struct str *path)
{
	struct str folder;

	pthread_mutex_lock(&remotes->lock);
	if (!remotes->folder.len &&
	    scratch_folder(fs_scratch(remotes->disk), &remotes->arena, diag, NO_POS, &folder))
		remotes->folder = folder;
	folder = remotes->folder;
	pthread_mutex_unlock(&remotes->lock);
	*path = str_format(&remote->arena, "%.*s/%zu", STR_ARG(folder), remote->number);
	return folder.len != 0;
}

void remotes_note_unreachable(struct remotes *remotes, struct str shown)
{
	if (!remotes->options.offline)
		return;
	pthread_mutex_lock(&remotes->lock);
	shown = str_copy(&remotes->arena, shown);
	if (map_add_key(&remotes->arena, &remotes->is_missing, shown))
		ARRAY_PUSH(&remotes->arena, &remotes->missing, shown);
	pthread_mutex_unlock(&remotes->lock);
}

const struct str_list *remotes_missing(struct remotes *remotes)
{
	str_list_sort(&remotes->missing);
	return &remotes->missing;
}
