#include "base/os/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/cleanup.h"
#include "base/os/output.h"
#include "base/os/platform.h"
#include "base/os/scratch.h"

enum { MOST_IN_MEMORY = 8 << 20, COPIED_AT_ONCE = 256 << 10 };

#ifdef USES_LINUX_CALLS

static int open_nameless_file(void)
{
	return open(scratch_parent_folder(), O_TMPFILE | O_RDWR | O_EXCL | O_CLOEXEC,
		    S_IRUSR | S_IWUSR);
}

#else

static int open_nameless_file(void)
{
	struct arena arena = {0};
	char *path = (char *)str_format(&arena, "%s/kustc-XXXXXX", scratch_parent_folder()).ptr;

	cleanup_hold();

	int file = mkostemp(path, O_CLOEXEC);

	if (file >= 0)
		unlink(path);
	cleanup_release();
	arena_release(&arena);
	return file;
}

#endif

/* Reserves room in the file and returns true, or returns false if the text stays in memory. */
static bool reserve_in_file(struct spool *spool, struct spooled *text)
{
	pthread_mutex_lock(&spool->lock);

	bool fits = spool->in_memory + text->len <= MOST_IN_MEMORY;

	if (!fits && spool->file < 0 && !spool->has_no_file) {
		spool->file = open_nameless_file();
		spool->has_no_file = spool->file < 0;
	}

	bool in_file = !fits && !spool->has_no_file;

	text->offset = spool->in_file;
	*(in_file ? &spool->in_file : &spool->in_memory) += text->len;
	pthread_mutex_unlock(&spool->lock);
	return in_file;
}

static bool write_at(int file, size_t offset, const struct str_list *parts)
{
	ARRAY_EACH(part, parts) {
		if (pwrite(file, part->ptr, part->len, (off_t)offset) != (ssize_t)part->len)
			return false;
		offset += part->len;
	}
	return true;
}

struct spooled *spool_put(struct spool *spool, struct arena *arena, const struct str_list *parts)
{
	struct spooled *text = ARENA_NEW(arena, struct spooled);

	ARRAY_EACH(part, parts)
		text->len += part->len;
	if (!reserve_in_file(spool, text) || !write_at(spool->file, text->offset, parts))
		text->bytes = str_join(arena, parts, STR("")).ptr;
	return text;
}

static bool copy_from_file(const struct spool *spool, struct diag *diag, int fd, struct str name,
			   struct spooled text, char *buffer)
{
	while (text.len) {
		ssize_t count = pread(spool->file, buffer,
				      text.len < COPIED_AT_ONCE ? text.len : COPIED_AT_ONCE,
				      (off_t)text.offset);

		if (count <= 0)
			return error_at(diag, NO_POS, "cannot read back a temporary file: %s",
					strerror(count ? errno : EIO));
		if (!output_write(diag, fd, name, &(struct str){buffer, (size_t)count}, 1))
			return false;
		text.offset += (size_t)count;
		text.len -= (size_t)count;
	}
	return true;
}

bool spool_write(struct spool *spool, struct diag *diag, int fd, struct str name,
		 const struct spooled *const *texts, size_t count)
{
	char *buffer = spool->in_file ? arena_alloc(diag->arena, COPIED_AT_ONCE) : NULL;
	struct str_list held = {0};

	for (size_t i = 0; i < count; i++) {
		if (texts[i]->bytes) {
			ARRAY_PUSH(diag->arena, &held,
				   (struct str){texts[i]->bytes, texts[i]->len});
			continue;
		}
		if (!output_write(diag, fd, name, held.items, held.count) ||
		    !copy_from_file(spool, diag, fd, name, *texts[i], buffer))
			return false;
		held.count = 0;
	}
	return output_write(diag, fd, name, held.items, held.count);
}

void spool_close(struct spool *spool)
{
	if (spool->file >= 0)
		close(spool->file);
}
