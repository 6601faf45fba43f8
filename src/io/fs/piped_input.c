#include "io/fs/piped_input.h"

#include <errno.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/core/limits.h"

enum { PIPE_CHUNK_BYTES = 64 << 10, PIPE_SILENCE_MS = 30000 };

static bool is_pipe(void)
{
	struct stat status;

	return fstat(STDIN_FILENO, &status) == 0 && S_ISFIFO(status.st_mode);
}

static int drain_input(struct buf *bytes)
{
	for (;;) {
		struct pollfd input = {STDIN_FILENO, POLLIN, 0};
		ssize_t count = poll(&input, 1, PIPE_SILENCE_MS);

		if (!count)
			return ETIMEDOUT;
		if (count > 0)
			count = read(STDIN_FILENO, buf_reserve(bytes, PIPE_CHUNK_BYTES),
				     PIPE_CHUNK_BYTES);
		if (count < 0 && errno == EINTR)
			continue;
		if (count <= 0)
			return count ? errno : 0;
		bytes->len += (size_t)count;
		if (bytes->len > LIMIT_FILE_BYTES)
			return EFBIG;
	}
}

int piped_input_read(struct piped_input *input, struct arena *arena, struct str *text)
{
	pthread_mutex_lock(&input->lock);
	if (!input->tried)
		input->error = is_pipe() ? drain_input(&input->bytes) : ENODEV;
	input->tried = true;
	pthread_mutex_unlock(&input->lock);
	if (!input->error)
		*text = str_copy(arena, buf_str(&input->bytes));
	return input->error;
}
