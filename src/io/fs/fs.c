#include "io/fs/fs.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/core/memory.h"
#include "base/core/path.h"
#include "base/os/scratch.h"
#include "io/fs/fs_state.h"

enum { MAX_LINKS = 255 }; /* in one path, as Go's filepath.EvalSymlinks allows */

struct fs *fs_open_disk(void)
{
	struct fs *fs = must_calloc(1, sizeof(*fs));

	fs->backend = &fs_disk_backend;
	fs->disk = fs;
	fs->working_dir = getcwd(NULL, 0);
	fs->scratch = scratch_new();
	fs->piped_input = (struct piped_input){.lock = PTHREAD_MUTEX_INITIALIZER};
	return fs;
}

struct fs *fs_open_backend(struct fs *disk, const struct fs_backend *backend, void *state)
{
	struct fs *fs = must_malloc(sizeof(*fs));

	*fs = (struct fs){backend, state, disk->disk, disk->working_dir, disk->scratch};
	return fs;
}

void fs_close(struct fs *fs)
{
	if (!fs)
		return;
	if (fs->backend->close)
		fs->backend->close(fs->state);
	if (fs->disk == fs) {
		buf_release(&fs->piped_input.bytes);
		scratch_free(fs->scratch);
		free(fs->working_dir);
	}
	free(fs);
}

void fs_replace_backend(struct fs *disk, const struct fs_backend *backend, void *state)
{
	disk->backend = backend;
	disk->state = state;
}

void *fs_state_of(const struct fs *fs, const struct fs_backend *backend)
{
	return fs->backend == backend ? fs->state : NULL;
}

struct fs *fs_disk(struct fs *fs)
{
	return fs->disk;
}

struct scratch *fs_scratch(struct fs *fs)
{
	return fs->scratch;
}

struct piped_input *fs_piped_input(struct fs *fs)
{
	return &fs->disk->piped_input;
}

struct str fs_working_dir(const struct fs *fs)
{
	return str_from(fs->working_dir);
}

static bool is_working_dir(const char *path)
{
	struct stat named, actual;

	return stat(path, &named) == 0 && stat(".", &actual) == 0 &&
	       named.st_dev == actual.st_dev && named.st_ino == actual.st_ino;
}

struct str fs_absolute(const struct fs *fs, struct arena *arena, struct str path)
{
	struct str start = fs_working_dir(fs);

	path = path_clean(arena, path);

	/* Go's os.Getwd trusts $PWD, so after `cd link` a leading ".." goes back up the link. */
	if (path_climbs(path)) {
		struct str logical = str_from(getenv("PWD"));

		if (path_is_absolute(logical) && !str_eq(logical, start) &&
		    is_working_dir(logical.ptr))
			start = logical;
	}
	return path_from(arena, start, path);
}

/* A path being resolved, one component at a time. */
struct walk {
	struct fs *fs;
	struct arena *arena;
	const struct fs_query *query;
	struct fs_found found;
	struct str rest;
	unsigned links;
	size_t len; /* of `real`; 0 at the root */
	char real[PATH_MAX];
};

static struct str walked(const struct walk *walk)
{
	return walk->len ? (struct str){walk->real, walk->len} : STR("/");
}

static void record_probe(struct walk *walk)
{
	if (walk->query->probed)
		ARRAY_PUSH(walk->arena, walk->query->probed, str_copy(walk->arena, walked(walk)));
}

static int descend(struct walk *walk, struct str name)
{
	if (str_has_char(name, '\0'))
		return ENOENT;
	if (walk->len + name.len + sizeof("/") > sizeof(walk->real))
		return ENAMETOOLONG;
	walk->real[walk->len++] = '/';
	memcpy(walk->real + walk->len, name.ptr, name.len);
	walk->len += name.len;
	walk->real[walk->len] = '\0';
	return 0;
}

static void ascend(struct walk *walk)
{
	if (walk->len)
		walk->len = str_find_last_char(walked(walk), '/');
}

/* Sets the kind of the current component. A file to be read is read first, which saves a stat. */
static int examine(struct walk *walk)
{
	const struct fs *fs = walk->fs;
	struct fs_found *found = &walk->found;
	int read_error = 0;

	if (!walk->rest.len && path_is_within(walked(walk), walk->query->read_within)) {
		read_error = fs->backend->read(fs->state, walk->arena, walk->real, &found->text);
		if (read_error == ENOENT)
			return ENOENT;
		if (!read_error || read_error == EISDIR) {
			found->kind = read_error ? FS_FOLDER : FS_FILE;
			return 0;
		}
	}

	int error = fs->backend->kind(fs->state, walk->real, &found->kind);

	if (!error && found->kind == FS_FILE)
		found->error = read_error;
	return error;
}

static int follow_link(struct walk *walk)
{
	const struct fs *fs = walk->fs;
	struct str target;

	if (++walk->links > MAX_LINKS)
		return ELOOP;

	int error = fs->backend->read_link(fs->state, walk->arena, walk->real, &target);

	if (error)
		return error;
	record_probe(walk);
	if (path_is_absolute(target))
		walk->len = 0;
	else
		ascend(walk);
	walk->rest = str_concat(walk->arena, target, walk->rest);
	walk->found.kind = FS_FOLDER;
	return 0;
}

static int step(struct walk *walk, struct str name)
{
	if (str_eq(name, STR(".")))
		return 0;
	if (str_eq(name, STR(".."))) {
		/* Recorded because `..` would lead elsewhere if this folder became a link. */
		record_probe(walk);
		ascend(walk);
		return 0;
	}

	int error = descend(walk, name);

	if (!error)
		error = examine(walk);
	if (error)
		return error;
	if (walk->found.kind == FS_LINK)
		return follow_link(walk);
	return walk->found.kind != FS_FOLDER && walk->rest.len ? ENOTDIR : 0;
}

struct fs_found fs_find(struct fs *fs, struct arena *arena, struct fs_query query)
{
	struct walk walk; /* set member by member, to leave the pages of `real` untouched */
	struct str name;

	walk.fs = fs;
	walk.arena = arena;
	walk.query = &query;
	walk.found = (struct fs_found){.kind = FS_FOLDER};
	walk.links = 0;
	walk.len = path_common_length(query.path, query.known);
	if (!path_is_absolute(query.path) || walk.len >= sizeof(walk.real))
		return (struct fs_found){.path = str_copy(arena, query.path), .error = ENOENT};
	memcpy(walk.real, query.path.ptr, walk.len);
	walk.rest = str_skip(query.path, walk.len);

	while (path_next(&walk.rest, &name)) {
		int error = step(&walk, name);

		if (error) {
			record_probe(&walk);
			walk.found = (struct fs_found){.kind = FS_MISSING, .error = error};
			break;
		}
	}
	walk.found.path = str_copy(arena, walked(&walk));
	walk.found.crossed_link = walk.links > 0;
	return walk.found;
}

int fs_read(struct fs *fs, struct arena *arena, struct str path, struct str *text)
{
	return fs->backend->read(fs->state, arena, str_copy(arena, path).ptr, text);
}

static int compare_entries(const void *a, const void *b)
{
	return str_compare(((const struct fs_entry *)a)->name, ((const struct fs_entry *)b)->name);
}

int fs_list(struct fs *fs, struct arena *arena, struct str path, struct fs_entries *entries)
{
	*entries = (struct fs_entries){0};

	int error = fs->backend->list(fs->state, arena, str_copy(arena, path).ptr, entries);

	if (entries->count > 1)
		qsort(entries->items, entries->count, sizeof(*entries->items), compare_entries);
	return error;
}
