#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/core/map.h"
#include "base/core/memory.h"
#include "base/core/path.h"
#include "base/os/cleanup.h"
#include "io/cache/cache_state.h"

/* A change to the keys or to archive_format.h needs a new number here. */
#define ENTRIES_FOLDER "kustc-v1"

static bool check_private(struct diag *diag, int folder, struct str path)
{
	struct stat status;

	if (fstat(folder, &status) != 0 || status.st_uid != geteuid()) {
		error_at(diag, NO_POS, "the cache `%s` belongs to another user", path.ptr);
		return error_hint(diag, "name a folder of your own");
	}
	if (!(status.st_mode & (S_IWGRP | S_IWOTH)))
		return true;
	error_at(diag, NO_POS, "other users can write to the cache `%s`", path.ptr);
	return error_hint(diag, "run `chmod go-w` on it, or name a new folder");
}

/* Leaves `cache->folder` at -1, and errno set, if the folder cannot be opened. */
static bool open_folder(struct cache *cache, struct diag *diag)
{
	int flags = O_RDONLY | O_DIRECTORY | O_CLOEXEC, outer = open(cache->given.ptr, flags);

	if (outer < 0)
		return true;

	bool ok = check_private(diag, outer, cache->given);
	int inner = ok ? openat(outer, ENTRIES_FOLDER, flags | O_NOFOLLOW) : -1;

	close(outer);
	if (inner < 0)
		return ok;
	if (!check_private(diag, inner, cache->path)) {
		close(inner);
		return false;
	}
	cache->folder = inner;
	return true;
}

struct cache *cache_open(struct fs *disk, struct diag *diag, struct str folder)
{
	struct cache *cache = must_malloc(sizeof(*cache));

	*cache = (struct cache){.disk = disk, .folder = -1, .lock = PTHREAD_MUTEX_INITIALIZER};
	cache->given = str_copy(&cache->arena, folder);
	cache->path = str_concat(&cache->arena, folder, STR("/" ENTRIES_FOLDER));
	if (open_folder(cache, diag))
		return cache;
	cache_close(cache);
	return NULL;
}

void cache_close(struct cache *cache)
{
	if (!cache)
		return;
	if (cache->folder >= 0)
		close(cache->folder);
	arena_release(&cache->arena);
	free(cache);
}

/* The caller holds the lock. */
static void note_failure(struct cache *cache, const char *reason)
{
	if (!cache->write_failure.len)
		cache->write_failure =
			str_format(&cache->arena, "cannot write to the cache `%s`: %s",
				   cache->given.ptr, reason);
}

struct str cache_write_failure(struct cache *cache)
{
	pthread_mutex_lock(&cache->lock);

	struct str failure = cache->write_failure;

	pthread_mutex_unlock(&cache->lock);
	return failure;
}

/* As `mkdir -p` does, but private. Returns 0 or an errno value. */
static int make_folders(struct arena *arena, struct str path)
{
	if (mkdir(path.ptr, S_IRWXU) == 0 || errno == EEXIST)
		return 0;

	int error = errno;
	struct str parent = path_dir(arena, path);

	if (error != ENOENT || parent.len >= path.len)
		return error;
	error = make_folders(arena, parent);
	return error || mkdir(path.ptr, S_IRWXU) == 0 || errno == EEXIST ? error : errno;
}

static bool provide_folder(struct cache *cache)
{
	struct diag diag = {.arena = &cache->arena};

	pthread_mutex_lock(&cache->lock);
	if (cache->folder < 0 && !cache->write_failure.len) {
		int error = make_folders(&cache->arena, cache->path);

		if (!error && !open_folder(cache, &diag))
			note_failure(cache, diag.first->message.ptr);
		else if (cache->folder < 0)
			note_failure(cache, strerror(error ? error : errno));
	}
	pthread_mutex_unlock(&cache->lock);
	return cache->folder >= 0;
}

/* Git cannot check out a file as private, so this also refuses entries that came with a commit. */
static bool is_own_file(int file)
{
	struct stat status;

	return fstat(file, &status) == 0 && S_ISREG(status.st_mode) && status.st_uid == geteuid() &&
	       !(status.st_mode & (S_IRWXG | S_IRWXO));
}

/* With its key as the seed, an entry that is copied over another counts as damaged. */
static uint64_t seed_of(struct str key)
{
	return str_hash(key, 0);
}

struct archive *cache_find(struct cache *cache, struct str key)
{
	int folder = cache->folder;
	int flags = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
	int file = folder < 0 ? -1 : openat(folder, key.ptr, flags);

	if (file < 0)
		return NULL;
	if (!is_own_file(file)) {
		close(file);
		return NULL;
	}
	futimens(file, NULL);
	return archive_open(file, seed_of(key));
}

/* A file that is still being written. */
struct draft {
	int folder, file;
	struct str name;
	struct cleanup *cleanup;
};

static void remove_draft(void *context)
{
	const struct draft *draft = context;

	unlinkat(draft->folder, draft->name.ptr, 0);
}

/* Containers that share the folder can have equal process ids, so a name may be taken. */
static int open_draft(struct cache *cache, struct arena *arena, struct str key, struct draft *draft)
{
	int error;

	cleanup_hold();
	do {
		draft->name = str_format(arena, "%s" UNFINISHED_MARK "%ld-%u", key.ptr,
					 (long)getpid(), cache->writes++);
		draft->file = openat(draft->folder, draft->name.ptr,
				     O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
		error = draft->file < 0 ? errno : 0;
	} while (error == EEXIST);
	if (!error)
		draft->cleanup = cleanup_add(remove_draft, draft);
	cleanup_release();
	return error;
}

/* There is no fsync, since the checksums expose an entry that a crash has left incomplete. */
static int finish_draft(struct cache *cache, struct draft *draft, struct str key,
			const struct archive_content *content)
{
	int error = archive_write(cache->disk, draft->file, seed_of(key), content);

	if (close(draft->file) != 0 && !error)
		error = errno;

	/* The draft is missing if the cache has been emptied meanwhile, which is no failure. */
	if (!error && renameat(draft->folder, draft->name.ptr, draft->folder, key.ptr) != 0 &&
	    errno != ENOENT)
		error = errno;
	if (error)
		remove_draft(draft);
	cleanup_cancel(draft->cleanup);
	return error;
}

void cache_put(struct cache *cache, struct str key, const struct archive_content *content)
{
	if (!provide_folder(cache))
		return;

	struct arena arena = {0};
	struct draft draft = {cache->folder};
	int error = open_draft(cache, &arena, key, &draft);

	if (!error)
		error = finish_draft(cache, &draft, key, content);
	arena_release(&arena);
	if (!error)
		return;

	/* An older entry must not outlive the news that it is out of date. */
	cache_remove(cache, key);
	pthread_mutex_lock(&cache->lock);
	note_failure(cache, strerror(error));
	pthread_mutex_unlock(&cache->lock);
}

int cache_remove(struct cache *cache, struct str key)
{
	int folder = cache->folder;

	return folder < 0 || unlinkat(folder, key.ptr, 0) == 0 || errno == ENOENT ? 0 : errno;
}
