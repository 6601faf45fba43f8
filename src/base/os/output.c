#include "base/os/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/core/path.h"

/* Functions here that return an int give 0 or an errno value. */

enum {
	SLICES_PER_WRITE = 256,
	MOST_LINKS = 40,
	MOST_NAME_ATTEMPTS = 100,
	NEW_FILE_MODE = 0666,
	NEW_FOLDER_MODE = 0777,
	PRIVATE_MODE = 0600,
	MODE_BITS = 07777,
};

struct staged_file {
	struct str path; /* as given */
	struct str target; /* where its symlinks lead */
	const char *copy; /* the temporary file to rename to `target`; NULL to write in place */
	bool is_descriptor; /* reached through /proc, as /dev/stdout is */
	const struct str *parts;
	size_t count;
};

static bool report(struct diag *diag, struct str name, int error)
{
	return !error ||
	       error_at(diag, NO_POS, "cannot write %.*s: %s", STR_ARG(name), strerror(error));
}

static int write_slices(int fd, struct iovec *slices, int count)
{
	while (count) {
		ssize_t written = writev(fd, slices, count);

		if (written < 0 && errno == EAGAIN)
			poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
		else if (written < 0 && errno != EINTR)
			return errno;

		size_t done = written < 0 ? 0 : (size_t)written;

		for (; count && done >= slices->iov_len; slices++, count--)
			done -= slices->iov_len;
		if (count)
			*slices = (struct iovec){(char *)slices->iov_base + done,
						 slices->iov_len - done};
	}
	return 0;
}

static int write_parts(int fd, const struct str *parts, size_t count)
{
	struct iovec slices[SLICES_PER_WRITE];
	int error = 0;

	for (size_t next = 0; next < count && !error;) {
		int used = 0;

		for (; next < count && used < SLICES_PER_WRITE; next++)
			if (parts[next].len)
				slices[used++] =
					(struct iovec){(char *)parts[next].ptr, parts[next].len};
		error = write_slices(fd, slices, used);
	}
	return error;
}

bool output_write(struct diag *diag, int fd, struct str name, const struct str *parts, size_t count)
{
	return report(diag, name, write_parts(fd, parts, count));
}

/* Some file systems report a full disk only on close. */
static int write_and_close(int fd, const struct staged_file *file)
{
	int error = write_parts(fd, file->parts, file->count);

	return close(fd) != 0 && !error ? errno : error;
}

static bool is_in_proc(const struct stat *link)
{
	struct stat self;

	return lstat("/proc/self", &self) == 0 && self.st_dev == link->st_dev;
}

/*
 * Follows symlinks, dangling ones too, and returns ENOENT if the target does not exist yet. The
 * path is never cleaned, since ".." after a symlink does not lead back to where the link is.
 */
static int find_target(struct arena *arena, struct staged_file *file, struct stat *status)
{
	char text[PATH_MAX];

	file->target = file->path;
	for (int links = 0; links < MOST_LINKS; links++) {
		if (lstat(file->target.ptr, status) != 0)
			return errno;
		file->is_descriptor = S_ISLNK(status->st_mode) && is_in_proc(status);
		if (!S_ISLNK(status->st_mode) || file->is_descriptor)
			return 0;

		ssize_t len = readlink(file->target.ptr, text, sizeof(text));

		if (len <= 0)
			return len ? errno : EINVAL;
		file->target = str_concat(
			arena, text[0] == '/' ? STR("") : path_folder_prefix(file->target),
			(struct str){text, (size_t)len});
	}
	return ELOOP;
}

static int make_folders(struct output_batch *batch, struct str path)
{
	for (size_t end = 1; end < path.len; end++) {
		if (path.ptr[end] != '/')
			continue;

		struct str folder = str_copy(batch->arena, str_slice(path, 0, end));

		if (mkdir(folder.ptr, NEW_FOLDER_MODE) == 0)
			ARRAY_PUSH(batch->arena, &batch->made_folders, folder);
		else if (errno != EEXIST)
			return errno;
	}
	return 0;
}

/* Failures are ignored: only root may give a file away, and some file systems have no modes. */
static void copy_ownership(int fd, const struct stat *old)
{
	bool owner_kept = fchown(fd, old->st_uid, old->st_gid) == 0;
	bool group_kept = owner_kept || fchown(fd, (uid_t)-1, old->st_gid) == 0;

	fchmod(fd, old->st_mode & (group_kept ? MODE_BITS : S_IRWXU | S_IRWXO));
}

/* `old` is NULL for a new file. */
static int write_copy(struct output_batch *batch, struct staged_file *file, const struct stat *old)
{
	for (int attempt = 0; attempt < MOST_NAME_ATTEMPTS; attempt++) {
		struct str name = str_format(batch->arena, "%.*s.kustc-%ld-%zu-%d",
					     STR_ARG(path_folder_prefix(file->target)),
					     (long)getpid(), batch->files.count, attempt);
		int fd = open(name.ptr, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
			      old ? PRIVATE_MODE : NEW_FILE_MODE);

		if (fd >= 0) {
			file->copy = name.ptr;
			if (old)
				copy_ownership(fd, old);
			return write_and_close(fd, file);
		}
		if (errno != EEXIST)
			return errno;
	}
	return EEXIST;
}

static int stage_over(struct output_batch *batch, struct staged_file *file, const struct stat *old)
{
	if (S_ISDIR(old->st_mode))
		return EISDIR;
	if (!S_ISREG(old->st_mode))
		return 0;
	if (access(file->target.ptr, W_OK) != 0)
		return errno;

	int error = write_copy(batch, file, old);
	bool folder_is_read_only =
		!file->copy && (error == EACCES || error == EPERM || error == EROFS);

	return folder_is_read_only ? 0 : error;
}

static int stage_file(struct output_batch *batch, struct staged_file *file, bool with_folders)
{
	struct stat old = {0};

	if (!file->path.len || str_has_char(file->path, '\0'))
		return EINVAL;

	int error = find_target(batch->arena, file, &old);

	if (error != ENOENT)
		return error ? error : stage_over(batch, file, &old);
	if (str_ends_with(file->target, STR("/")))
		return EISDIR;
	error = write_copy(batch, file, NULL);
	if (error != ENOENT || !with_folders)
		return error;
	error = make_folders(batch, file->path);
	return error ? error : write_copy(batch, file, NULL);
}

static void stop_borrowing(struct arena *arena, struct staged_file *file)
{
	if (file->copy) {
		file->parts = NULL;
		return;
	}

	struct str_list parts = {(struct str *)file->parts, file->count};
	struct str whole = str_join(arena, &parts, STR(""));

	file->parts = arena_copy(arena, &whole, sizeof(whole));
	file->count = 1;
}

static bool abandon_on_error(struct output_batch *batch, struct str path, int error)
{
	if (error)
		output_abandon(batch);
	return report(batch->diag, path, error);
}

static bool stage(struct output_batch *batch, struct str path, const struct str *parts,
		  size_t count, bool with_folders)
{
	struct staged_file file = {.path = str_copy(batch->arena, path),
				   .parts = arena_copy(batch->arena, parts, count * sizeof(*parts)),
				   .count = count};
	int error = stage_file(batch, &file, with_folders);

	if (batch->borrows_nothing)
		stop_borrowing(batch->arena, &file);
	ARRAY_PUSH(batch->arena, &batch->files, file);
	return abandon_on_error(batch, path, error);
}

bool output_stage(struct output_batch *batch, struct str path, const struct str *parts,
		  size_t count)
{
	return stage(batch, path, parts, count, true);
}

bool output_stage_folder(struct output_batch *batch, struct str path)
{
	int error = make_folders(batch, str_concat(batch->arena, path, STR("/")));

	return abandon_on_error(batch, path, error);
}

void output_adopt(struct output_batch *batch, struct output_batch *other)
{
	ARRAY_EACH(file, &other->files)
		ARRAY_PUSH(batch->arena, &batch->files, *file);
	ARRAY_EACH(folder, &other->made_folders)
		ARRAY_PUSH(batch->arena, &batch->made_folders, *folder);
	other->files.count = other->made_folders.count = 0;
}

/* A descriptor is appended to, since whoever opened it has already chosen `>` or `>>`. */
static int write_in_place(const struct staged_file *file)
{
	int fd = open(file->target.ptr,
		      O_WRONLY | O_CLOEXEC | O_NOCTTY | (file->is_descriptor ? O_APPEND : O_TRUNC));

	return fd < 0 ? errno : write_and_close(fd, file);
}

static int put_in_place(struct staged_file *file)
{
	if (!file->copy)
		return write_in_place(file);
	if (rename(file->copy, file->target.ptr) == 0) {
		file->copy = NULL;
		return 0;
	}

	/* A mount point, or another user's file in a sticky folder, is written in place. */
	if ((errno != EBUSY && errno != EPERM) || (file->count && !file->parts))
		return errno;
	unlink(file->copy);
	file->copy = NULL;
	return write_in_place(file);
}

bool output_commit(struct output_batch *batch)
{
	ARRAY_EACH(file, &batch->files)
		if (!abandon_on_error(batch, file->path, put_in_place(file)))
			return false;
	batch->files.count = batch->made_folders.count = 0;
	return true;
}

void output_abandon(struct output_batch *batch)
{
	ARRAY_EACH(file, &batch->files)
		if (file->copy)
			unlink(file->copy);
	batch->files.count = 0;
	while (batch->made_folders.count)
		rmdir(batch->made_folders.items[--batch->made_folders.count].ptr);
}

bool output_replace(struct diag *diag, struct str path, const struct str *parts, size_t count)
{
	struct arena scratch = {0};
	struct output_batch batch = {.arena = &scratch, .diag = diag};
	bool ok = stage(&batch, path, parts, count, false) && output_commit(&batch);

	arena_release(&scratch);
	return ok;
}
