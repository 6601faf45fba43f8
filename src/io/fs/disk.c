/* The back end for the real file system. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/core/limits.h"
#include "io/fs/fs.h"

enum { UNSIZED_FILE_BYTES = 4096 }; /* extra room for a file that outgrows its stated size */

static enum fs_kind kind_of_mode(mode_t mode)
{
	if (S_ISREG(mode))
		return FS_FILE;
	if (S_ISDIR(mode))
		return FS_FOLDER;
	return S_ISLNK(mode) ? FS_LINK : FS_SPECIAL;
}

static int kind_at(int folder, const char *path, enum fs_kind *kind)
{
	struct stat status;

	if (fstatat(folder, path, &status, AT_SYMLINK_NOFOLLOW) != 0)
		return errno;
	*kind = kind_of_mode(status.st_mode);
	return 0;
}

static int disk_kind(void *state, const char *path, enum fs_kind *kind)
{
	(void)state;
	return kind_at(AT_FDCWD, path, kind);
}

/* Asks for one byte more than `size`, so that a single read of `size` bytes proves the end. */
static int read_contents(int file, size_t size, struct arena *arena, struct str *text)
{
	size_t capacity = size + 1, len = 0;
	char *bytes = arena_alloc(arena, capacity);

	for (;;) {
		ssize_t count = read(file, bytes + len, capacity - len);

		if (count < 0 && errno == EINTR)
			continue;
		if (count < 0)
			return errno;
		len += (size_t)count;
		if (!count || len == size)
			break;
		if (len > LIMIT_FILE_BYTES)
			return EFBIG;
		if (len == capacity) {
			capacity = capacity * 2 + UNSIZED_FILE_BYTES;
			bytes = memcpy(arena_alloc(arena, capacity), bytes, len);
		}
	}
	bytes[len] = '\0';
	*text = (struct str){bytes, len};
	return 0;
}

static int read_if_regular(int file, struct arena *arena, struct str *text)
{
	struct stat status;

	if (fstat(file, &status) != 0)
		return errno;
	if (!S_ISREG(status.st_mode))
		return S_ISDIR(status.st_mode) ? EISDIR : ENODEV;
	if (status.st_size > LIMIT_FILE_BYTES)
		return EFBIG;

	/* The file is not mapped, since it might shrink or change while its text is in use. */
	return read_contents(file, (size_t)status.st_size, arena, text);
}

static int disk_read(void *state, struct arena *arena, const char *path, struct str *text)
{
	/* Without O_NONBLOCK, opening a FIFO would wait for a writer. */
	int file = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);

	(void)state;
	if (file < 0)
		return errno;

	int error = read_if_regular(file, arena, text);

	close(file);
	return error;
}

int fs_read_stream(struct arena *arena, struct str path, struct str *text)
{
	int file = open(str_copy(arena, path).ptr, O_RDONLY | O_NOCTTY | O_CLOEXEC);

	if (file < 0)
		return errno;

	int error = read_contents(file, 0, arena, text);

	close(file);
	return error;
}

int fs_read_standard_input(struct arena *arena, struct str *text)
{
	return read_contents(STDIN_FILENO, 0, arena, text);
}

static int disk_read_link(void *state, struct arena *arena, const char *path, struct str *target)
{
	char text[PATH_MAX];
	ssize_t len = readlink(path, text, sizeof(text));

	(void)state;
	if (len < 0)
		return errno;
	*target = str_copy(arena, (struct str){text, (size_t)len});
	return 0;
}

static enum fs_kind kind_of_entry(DIR *folder, const struct dirent *entry)
{
	enum fs_kind kind = FS_MISSING;

	if (entry->d_type != DT_UNKNOWN)
		return kind_of_mode(DTTOIF(entry->d_type));
	kind_at(dirfd(folder), entry->d_name, &kind);
	return kind;
}

static int disk_list(void *state, struct arena *arena, const char *path, struct fs_entries *entries)
{
	DIR *folder = opendir(path);

	(void)state;
	if (!folder)
		return errno;
	for (;;) {
		errno = 0;

		const struct dirent *entry = readdir(folder);

		if (!entry)
			break;

		struct str name = str_from(entry->d_name);

		if (!str_is(name, ".") && !str_is(name, ".."))
			ARRAY_PUSH(arena, entries,
				   (struct fs_entry){str_copy(arena, name),
						     kind_of_entry(folder, entry)});
	}

	int error = errno;

	closedir(folder);
	return error;
}

const struct fs_backend fs_disk_backend = {
	.kind = disk_kind,
	.read = disk_read,
	.read_link = disk_read_link,
	.list = disk_list,
};
