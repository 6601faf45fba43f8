#include "io/cache/archive.h"

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/core/memory.h"
#include "base/core/path.h"
#include "io/cache/archive_format.h"

/* Up to this size an archive is read and verified at once, and holds no descriptor open. */
enum { SMALL_ARCHIVE_BYTES = 128 << 10 };

struct archive {
	int file; /* -1 if `bytes` has it all */
	struct str bytes;
	uint64_t seed;
	struct archive_member top;
	pthread_mutex_t lock; /* guards `arena`, and `listed` in each member */
	struct arena arena;
};

static bool read_range(const struct archive *archive, struct arena *arena, uint64_t offset,
		       size_t size, struct str *range)
{
	if (archive->file < 0) {
		*range = str_copy(arena, str_slice(archive->bytes, offset, offset + size));
		return true;
	}

	char *bytes = arena_alloc(arena, size + 1);

	for (size_t done = 0; done < size;) {
		ssize_t count =
			pread(archive->file, bytes + done, size - done, (off_t)(offset + done));

		if (count <= 0)
			return false;
		done += (size_t)count;
	}
	bytes[size] = '\0';
	*range = (struct str){bytes, size};
	return true;
}

int archive_read(const struct archive *archive, struct arena *arena,
		 const struct archive_member *member, struct str *content)
{
	struct str bytes;

	if (!read_range(archive, arena, member->offset, member->size, &bytes))
		return FS_DAMAGED;

	struct checksum actual = checksum_of(bytes, archive->seed);

	if (actual.low != member->checksum.low || actual.high != member->checksum.high)
		return FS_DAMAGED;
	*content = bytes;
	return 0;
}

int archive_list(struct archive *archive, struct archive_member *folder,
		 const struct archive_members **members)
{
	struct archive_members listed = {0};
	struct str records;

	if (folder->kind != MEMBER_FOLDER)
		return ENOTDIR;
	pthread_mutex_lock(&archive->lock);
	if (!folder->listed && archive_read(archive, &archive->arena, folder, &records) == 0 &&
	    records_read(&archive->arena, records, folder->offset, &listed))
		folder->listed = arena_copy(&archive->arena, &listed, sizeof(listed));
	*members = folder->listed;
	pthread_mutex_unlock(&archive->lock);
	return *members ? 0 : FS_DAMAGED;
}

static int compare_to_member(const void *name, const void *member)
{
	return str_compare(*(const struct str *)name,
			   ((const struct archive_member *)member)->name);
}

int archive_find(struct archive *archive, struct str path, struct archive_member **member)
{
	struct str name;

	*member = &archive->top;
	while ((*member)->kind != MEMBER_OMITTED && path_next(&path, &name)) {
		const struct archive_members *members;
		int error = archive_list(archive, *member, &members);

		if (error)
			return error;
		*member = members->count ? bsearch(&name, members->items, members->count,
						   sizeof(**member), compare_to_member)
					 : NULL;
		if (!*member)
			return name.len > NAME_MAX ? ENAMETOOLONG : ENOENT;
	}
	return 0;
}

static bool is_whole(struct archive *archive, struct arena *arena, struct archive_member *member)
{
	const struct archive_members *members;
	struct str content;

	if (member->kind != MEMBER_FOLDER)
		return archive_read(archive, arena, member, &content) == 0;
	if (archive_list(archive, member, &members) != 0)
		return false;
	ARRAY_EACH(each, members)
		if (!is_whole(archive, arena, each))
			return false;
	return true;
}

bool archive_is_whole(struct archive *archive)
{
	struct arena copies = {0};
	bool whole = is_whole(archive, &copies, &archive->top);

	arena_release(&copies);
	return whole;
}

static bool read_top(struct archive *archive, uint64_t size)
{
	struct archive_member last;
	struct str bytes;

	return size >= RECORD_BYTES &&
	       read_range(archive, &archive->arena, size - RECORD_BYTES, RECORD_BYTES, &bytes) &&
	       record_read(&bytes, size, &last) && last.kind == MEMBER_FILE &&
	       last.offset + last.size == size - RECORD_BYTES &&
	       archive_read(archive, &archive->arena, &last, &bytes) == 0 &&
	       record_read(&bytes, last.offset, &archive->top);
}

static bool read_small(struct archive *archive, size_t size)
{
	if (!read_range(archive, &archive->arena, 0, size, &archive->bytes))
		return false;
	close(archive->file);
	archive->file = -1;
	return read_top(archive, size) && archive_is_whole(archive);
}

struct archive *archive_open(int file, uint64_t seed)
{
	struct archive *archive = must_malloc(sizeof(*archive));
	struct stat status;

	*archive = (struct archive){.file = file, .seed = seed, .lock = PTHREAD_MUTEX_INITIALIZER};
	if (fstat(file, &status) == 0 &&
	    (status.st_size <= SMALL_ARCHIVE_BYTES ? read_small(archive, (size_t)status.st_size)
						   : read_top(archive, (uint64_t)status.st_size)))
		return archive;
	archive_close(archive);
	return NULL;
}

void archive_close(struct archive *archive)
{
	if (!archive)
		return;
	if (archive->file >= 0)
		close(archive->file);
	arena_release(&archive->arena);
	free(archive);
}

struct archive_member *archive_top(struct archive *archive)
{
	return &archive->top;
}
