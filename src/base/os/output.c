#include "base/os/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/core/path.h"
#include "base/os/cleanup.h"
#include "base/os/raw_io.h"

/* Functions here that return an int give 0 or an errno value. */

enum {
	MOST_LINKS = 40,
	MOST_NAME_ATTEMPTS = 100,
	NEW_FILE_MODE = 0666,
	NEW_FOLDER_MODE = 0777,
	PRIVATE_MODE = 0600,
	MODE_BITS = 07777,
};

enum write_method { BY_RENAME, BY_OVERWRITE, BY_STREAM };

struct staged_file {
	struct str path; /* as given */
	struct str target; /* where its symlinks lead */
	enum write_method method;
	bool is_descriptor; /* reached through /proc, as /dev/stdout is */
	const char *copy; /* the temporary file to rename to `target`, for as long as it exists */
	struct cleanup *copy_removal;
	struct str text, old_text; /* for the methods that have no copy */
};

struct made_folder {
	struct str path;
	struct cleanup *removal;
};

static bool report(struct diag *diag, struct str name, int error)
{
	return !error ||
	       error_at(diag, NO_POS, "cannot write %.*s: %s", STR_ARG(name), strerror(error));
}

bool output_write(struct diag *diag, int fd, struct str name, const struct str *parts, size_t count)
{
	return report(diag, name, write_parts(fd, parts, count));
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

static bool remove_file(const char *path)
{
	return unlink(path) == 0;
}

static bool remove_empty_folder(const char *path)
{
	return rmdir(path) == 0;
}

/* The removal is scheduled first, so that it runs after that of what another thread puts inside. */
static int make_folder(struct output_batch *batch, struct str path)
{
	cleanup_hold();

	struct made_folder folder = {path, cleanup_add_path(remove_empty_folder, path)};
	int error = mkdir(path.ptr, NEW_FOLDER_MODE) == 0 ? 0 : errno;

	if (error)
		cleanup_cancel(folder.removal);
	else
		ARRAY_PUSH(batch->arena, &batch->made_folders, folder);
	cleanup_release();
	return error == EEXIST ? 0 : error;
}

static int make_folders(struct output_batch *batch, struct str path)
{
	int error = 0;

	for (size_t end = 1; end < path.len && !error; end++)
		if (path.ptr[end] == '/')
			error = make_folder(batch, str_copy(batch->arena, str_slice(path, 0, end)));
	return error;
}

/* Failures are ignored: only root may give a file away, and some file systems have no modes. */
static void copy_ownership(int fd, const struct stat *old)
{
	bool owner_kept = fchown(fd, old->st_uid, old->st_gid) == 0;
	bool group_kept = owner_kept || fchown(fd, (uid_t)-1, old->st_gid) == 0;

	fchmod(fd, old->st_mode & (group_kept ? MODE_BITS : S_IRWXU | S_IRWXO));
}

static int create_copy(struct staged_file *file, struct str name, mode_t mode, int *fd)
{
	cleanup_hold();

	struct cleanup *removal = cleanup_add_path(remove_file, name);

	*fd = open(name.ptr, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);

	int error = *fd < 0 ? errno : 0;

	if (error) {
		cleanup_cancel(removal);
	} else {
		file->copy = name.ptr;
		file->copy_removal = removal;
	}
	cleanup_release();
	return error;
}

/* `old` is NULL for a new file. */
static int write_copy(struct output_batch *batch, struct staged_file *file, const struct stat *old,
		      const struct str_list *parts)
{
	int error = EEXIST, fd = -1;

	for (int attempt = 0; attempt < MOST_NAME_ATTEMPTS && error == EEXIST; attempt++) {
		struct str name = str_format(batch->arena, "%.*s.kustc-%ld-%zu-%d",
					     STR_ARG(path_folder_prefix(file->target)),
					     (long)getpid(), batch->files.count, attempt);

		error = create_copy(file, name, old ? PRIVATE_MODE : NEW_FILE_MODE, &fd);
	}
	if (error)
		return error;
	if (old)
		copy_ownership(fd, old);
	return write_and_close(fd, parts->items, parts->count);
}

static int stage_over(struct output_batch *batch, struct staged_file *file, const struct stat *old,
		      const struct str_list *parts)
{
	if (S_ISDIR(old->st_mode))
		return EISDIR;
	if (S_ISREG(old->st_mode)) {
		if (access(file->target.ptr, W_OK) != 0)
			return errno;

		int error = write_copy(batch, file, old, parts);
		bool folder_is_read_only =
			!file->copy && (error == EACCES || error == EPERM || error == EROFS);

		if (!folder_is_read_only)
			return error;
	}
	file->method = S_ISREG(old->st_mode) ? BY_OVERWRITE : BY_STREAM;
	file->text = str_join(batch->arena, parts, STR(""));
	if (file->method == BY_STREAM)
		return 0;
	return read_whole_file(batch->arena, file->target.ptr, &file->old_text);
}

static int stage_file(struct output_batch *batch, struct staged_file *file,
		      const struct str_list *parts, bool with_folders)
{
	struct stat old = {0};

	if (!file->path.len || str_has_char(file->path, '\0'))
		return EINVAL;

	int error = find_target(batch->arena, file, &old);

	if (error != ENOENT)
		return error ? error : stage_over(batch, file, &old, parts);
	if (str_ends_with(file->target, STR("/")))
		return EISDIR;
	error = write_copy(batch, file, NULL, parts);
	if (error != ENOENT || !with_folders)
		return error;
	error = make_folders(batch, file->path);
	return error ? error : write_copy(batch, file, NULL, parts);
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
	struct staged_file file = {.path = str_copy(batch->arena, path)};
	int error = stage_file(batch, &file, &(struct str_list){(struct str *)parts, count},
			       with_folders);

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
static int write_stream(const struct staged_file *file)
{
	int fd = open(file->target.ptr,
		      O_WRONLY | O_CLOEXEC | O_NOCTTY | (file->is_descriptor ? O_APPEND : O_TRUNC));

	return fd < 0 ? errno : write_and_close(fd, &file->text, 1);
}

static void forget_copy(struct staged_file *file)
{
	cleanup_cancel(file->copy_removal);
	file->copy_removal = NULL;
	file->copy = NULL;
}

static int rename_copy(struct arena *arena, struct staged_file *file)
{
	if (rename(file->copy, file->target.ptr) == 0) {
		forget_copy(file);
		return 0;
	}

	/* A mount point, or another user's file in a sticky folder, can only be overwritten. */
	if (errno != EBUSY && errno != EPERM)
		return errno;

	int error = read_whole_file(arena, file->copy, &file->text);

	if (!error)
		error = read_whole_file(arena, file->target.ptr, &file->old_text);
	unlink(file->copy);
	forget_copy(file);
	return error ? error : overwrite_file(file->target.ptr, file->old_text, file->text);
}

static int put_in_place(struct arena *arena, struct staged_file *file)
{
	if (file->method == BY_RENAME)
		return rename_copy(arena, file);
	if (file->method == BY_OVERWRITE)
		return overwrite_file(file->target.ptr, file->old_text, file->text);
	return write_stream(file);
}

/* Returns how many files come before the first that fails, whatever their method. */
static size_t commit_files(struct output_batch *batch, enum write_method method)
{
	for (size_t i = 0; i < batch->files.count; i++) {
		struct staged_file *file = &batch->files.items[i];

		if (file->method == method &&
		    !report(batch->diag, file->path, put_in_place(batch->arena, file)))
			return i;
	}
	return batch->files.count;
}

static bool commit_regular_files(struct output_batch *batch)
{
	size_t count = batch->files.count, overwritten = commit_files(batch, BY_OVERWRITE);

	if (overwritten == count && commit_files(batch, BY_RENAME) == count)
		return true;
	while (overwritten--) {
		const struct staged_file *file = &batch->files.items[overwritten];

		if (file->method == BY_OVERWRITE)
			report(batch->diag, file->path,
			       overwrite_file(file->target.ptr, file->text, file->old_text));
	}
	return false;
}

bool output_commit(struct output_batch *batch)
{
	/* A pipe may block for ever, so it is written while a signal can still end the process. */
	bool ok = commit_files(batch, BY_STREAM) == batch->files.count;

	cleanup_hold();
	ok = ok && commit_regular_files(batch);
	while (ok && batch->made_folders.count)
		cleanup_cancel(batch->made_folders.items[--batch->made_folders.count].removal);
	output_abandon(batch);
	cleanup_release();
	return ok;
}

static int compare_longest_first(const void *left, const void *right)
{
	const struct made_folder *a = left, *b = right;

	return (a->path.len < b->path.len) - (a->path.len > b->path.len);
}

void output_abandon(struct output_batch *batch)
{
	ARRAY_EACH(file, &batch->files) {
		if (file->copy)
			unlink(file->copy);
		forget_copy(file);
	}

	/* Adopted batches can share a new folder, which must be removed after those within it. */
	if (batch->made_folders.count)
		qsort(batch->made_folders.items, batch->made_folders.count,
		      sizeof(struct made_folder), compare_longest_first);
	ARRAY_EACH(folder, &batch->made_folders) {
		rmdir(folder->path.ptr);
		cleanup_cancel(folder->removal);
	}
	batch->files.count = batch->made_folders.count = 0;
}

bool output_replace(struct diag *diag, struct str path, const struct str *parts, size_t count)
{
	struct arena scratch = {0};
	struct output_batch batch = {.arena = &scratch, .diag = diag};
	bool ok = stage(&batch, path, parts, count, false) && output_commit(&batch);

	arena_release(&scratch);
	return ok;
}
