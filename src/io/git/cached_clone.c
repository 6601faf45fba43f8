#include "io/git/cached_clone.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/core/limits.h"
#include "base/core/memory.h"
#include "base/core/path.h"
#include "base/os/scratch.h"
#include "io/net/url.h"

/* What the functions below return when the disk has the answer. It is no errno value. */
enum { ASK_DISK = -1 };

struct cached_clone {
	struct cache *cache;
	struct archive *entry;
	struct clone_request request;
	atomic_bool is_on_disk;

	pthread_mutex_t lock; /* held while the folder is made */
	bool may_fetch;
};

struct str cached_clone_key(struct arena *arena, const struct git_url *url)
{
	struct str parts[] = {url->clone_spec, url->ref, url->submodules ? STR("1") : STR("0")};

	return cache_key(arena, CACHE_GIT, parts, COUNT_OF(parts));
}

bool cached_clone_is_current(struct archive *entry, struct arena *arena,
			     const struct clone_request *request)
{
	return str_eq(archive_top(entry)->name, clone_ask_for_id(arena, request));
}

void cached_clone_store(struct cache *cache, struct arena *arena, const struct git_url *url,
			const struct clone *clone)
{
	struct archive_content content = {clone_fetched_id(arena, clone), clone->root};

	if (content.version.len)
		cache_put(cache, cached_clone_key(arena, url), &content);
}

/* Asks for the id, since the ref may have moved after some of its files were read. */
static bool fetch_again(struct cached_clone *cached, bool is_damaged)
{
	struct arena arena = {0};
	struct diag ignored = {.arena = &arena};
	struct clone_request request = cached->request;
	const struct clone *clone = NULL;
	bool unreachable;

	request.url.ref = archive_top(cached->entry)->name;
	if (cached->may_fetch)
		clone = clone_repository(&arena, &ignored, &request, &unreachable);
	cached->may_fetch = false;
	if (!clone)
		remove_tree(request.root.ptr);
	if (is_damaged && clone)
		cached_clone_store(cached->cache, &arena, &cached->request.url, clone);
	else if (is_damaged)
		cache_remove(cached->cache, cached_clone_key(&arena, &cached->request.url));
	arena_release(&arena);
	return clone != NULL;
}

/* For a part that is damaged, or that the entry omits. Returns ASK_DISK or FS_DAMAGED. */
static int fall_back(struct cached_clone *cached, bool is_damaged)
{
	pthread_mutex_lock(&cached->lock);
	if (!cached->is_on_disk)
		cached->is_on_disk = fetch_again(cached, is_damaged);
	pthread_mutex_unlock(&cached->lock);
	return cached->is_on_disk ? ASK_DISK : FS_DAMAGED;
}

static int recover(struct cached_clone *cached, int error)
{
	return error == FS_DAMAGED ? fall_back(cached, true) : error;
}

static int find(struct cached_clone *cached, const char *path, struct archive_member **member)
{
	struct str root = cached->request.root, wanted = str_from(path);

	if (cached->is_on_disk || !path_is_within(wanted, root))
		return ASK_DISK;

	int error = archive_find(cached->entry, str_skip(wanted, root.len), member);

	if (!error && (*member)->kind == MEMBER_OMITTED)
		return fall_back(cached, false);
	return recover(cached, error);
}

static enum fs_kind kind_of(const struct archive_member *member)
{
	if (member->kind == MEMBER_FILE || member->kind == MEMBER_EXECUTABLE)
		return FS_FILE;
	return member->kind == MEMBER_LINK ? FS_LINK : FS_FOLDER;
}

static int cached_kind(void *state, const char *path, enum fs_kind *kind)
{
	struct archive_member *member;
	int error = find(state, path, &member);

	if (!error)
		*kind = kind_of(member);
	return error == ASK_DISK ? fs_disk_backend.kind(NULL, path, kind) : error;
}

static int read_member(struct cached_clone *cached, struct arena *arena, const char *path,
		       enum fs_kind wanted, struct str *content)
{
	struct archive_member *member;
	int error = find(cached, path, &member);

	if (error)
		return error;
	if (kind_of(member) != wanted)
		return member->kind == MEMBER_FOLDER ? EISDIR : EINVAL;
	if (member->size > LIMIT_FILE_BYTES)
		return EFBIG;
	return recover(cached, archive_read(cached->entry, arena, member, content));
}

static int cached_read(void *state, struct arena *arena, const char *path, struct str *text)
{
	int error = read_member(state, arena, path, FS_FILE, text);

	return error == ASK_DISK ? fs_disk_backend.read(NULL, arena, path, text) : error;
}

static int cached_read_link(void *state, struct arena *arena, const char *path, struct str *target)
{
	int error = read_member(state, arena, path, FS_LINK, target);

	return error == ASK_DISK ? fs_disk_backend.read_link(NULL, arena, path, target) : error;
}

static int cached_list(void *state, struct arena *arena, const char *path,
		       struct fs_entries *entries)
{
	struct cached_clone *cached = state;
	const struct archive_members *members;
	struct archive_member *folder;
	int error = find(cached, path, &folder);

	if (!error)
		error = recover(cached, archive_list(cached->entry, folder, &members));
	if (error)
		return error == ASK_DISK ? fs_disk_backend.list(NULL, arena, path, entries) : error;
	ARRAY_EACH(member, members)
		ARRAY_PUSH(arena, entries,
			   (struct fs_entry){str_copy(arena, member->name), kind_of(member)});
	return 0;
}

static const struct fs_backend cached_backend = {
	.kind = cached_kind,
	.read = cached_read,
	.read_link = cached_read_link,
	.list = cached_list,
};

const struct clone *cached_clone_open(struct cache *cache, struct archive *entry,
				      struct arena *arena, const struct clone_request *request,
				      bool offline)
{
	struct cached_clone *cached = ARENA_NEW(arena, struct cached_clone);
	struct clone clone = {request->root, url_redacted(arena, request->url.clone_spec),
			      fs_open_backend(request->disk, &cached_backend, cached), cached};

	*cached = (struct cached_clone){cache, entry, *request, .lock = PTHREAD_MUTEX_INITIALIZER,
					.may_fetch = !offline};
	return arena_copy(arena, &clone, sizeof(clone));
}

int clone_put_on_disk(const struct clone *clone)
{
	struct cached_clone *cached = clone->cached;

	if (!cached)
		return 0;
	pthread_mutex_lock(&cached->lock);

	int error = cached->is_on_disk ? 0 : archive_unpack(cached->entry, clone->root);

	cached->is_on_disk = !error;
	pthread_mutex_unlock(&cached->lock);
	error = recover(cached, error);
	return error == ASK_DISK ? 0 : error;
}
