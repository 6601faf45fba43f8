#include "base/os/raw_io.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/core/buf.h"

enum { SLICES_PER_WRITE = 256, READ_AT_ONCE = 64 << 10 };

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

int write_parts(int fd, const struct str *parts, size_t count)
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

/* Some file systems report a full disk only on close. */
int write_and_close(int fd, const struct str *parts, size_t count)
{
	int error = write_parts(fd, parts, count);

	return close(fd) != 0 && !error ? errno : error;
}

int read_whole_file(struct arena *arena, const char *path, struct str *text)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	struct buf bytes = {0};
	ssize_t count;

	if (fd < 0)
		return errno;
	while ((count = read(fd, buf_reserve(&bytes, READ_AT_ONCE), READ_AT_ONCE)) > 0)
		bytes.len += (size_t)count;

	int error = count ? errno : 0;

	close(fd);
	*text = buf_finish(&bytes, arena);
	return error;
}

/* Writes bytes [start, end) of `text` to the same offsets of the file. */
static int write_range(int fd, struct str text, size_t start, size_t end)
{
	while (start < end) {
		ssize_t count = pwrite(fd, text.ptr + start, end - start, (off_t)start);

		if (count < 0)
			return errno;
		start += (size_t)count;
	}
	return 0;
}

/* The file grows first, so that a full disk or a quota shows before an old byte is lost. */
static int write_over(int fd, size_t old_length, struct str text)
{
	size_t shared = old_length < text.len ? old_length : text.len;
	int error = write_range(fd, text, shared, text.len);

	if (!error)
		error = write_range(fd, text, 0, shared);
	if (!error && (fsync(fd) != 0 || ftruncate(fd, (off_t)text.len) != 0))
		error = errno;
	return error;
}

int overwrite_file(const char *path, struct str old, struct str text)
{
	int fd = open(path, O_WRONLY | O_CLOEXEC);

	if (fd < 0)
		return errno;

	int error = write_over(fd, old.len, text);

	/* A limit on file size stops this write just where it stopped the last one. */
	if (error && ftruncate(fd, (off_t)old.len) == 0)
		write_range(fd, old, 0, old.len);
	return close(fd) != 0 && !error ? errno : error;
}
