/* Writes an archive's folder to the disk. As in a checkout, the umask decides the modes. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/core/path.h"
#include "base/os/raw_io.h"
#include "base/os/scratch.h"
#include "io/cache/archive.h"

enum { FILE_MODE = 0666, EXECUTABLE_MODE = 0777, FOLDER_MODE = 0777 };

static int unpack_members(struct archive *archive, struct archive_member *folder, struct str path);

static int unpack_member(struct archive *archive, struct arena *arena,
			 struct archive_member *member, struct str path)
{
	struct str content;

	if (member->kind == MEMBER_OMITTED)
		return 0;
	if (member->kind == MEMBER_FOLDER)
		return mkdir(path.ptr, FOLDER_MODE) == 0 ? unpack_members(archive, member, path)
							 : errno;
	if (archive_read(archive, arena, member, &content) != 0)
		return FS_DAMAGED;
	if (member->kind == MEMBER_LINK)
		return symlink(content.ptr, path.ptr) == 0 ? 0 : errno;

	int file = open(path.ptr, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
			member->kind == MEMBER_EXECUTABLE ? EXECUTABLE_MODE : FILE_MODE);

	return file < 0 ? errno : write_and_close(file, &content, 1);
}

static int unpack_members(struct archive *archive, struct archive_member *folder, struct str path)
{
	struct arena arena = {0};
	const struct archive_members *members;
	int error = archive_list(archive, folder, &members);

	for (size_t i = 0; !error && i < members->count; i++) {
		struct archive_member *member = &members->items[i];

		arena_reset(&arena);
		error = unpack_member(archive, &arena, member,
				      path_join(&arena, path, member->name));
	}
	arena_release(&arena);
	return error;
}

int archive_unpack(struct archive *archive, struct str path)
{
	if (mkdir(path.ptr, FOLDER_MODE) != 0)
		return errno;

	int error = unpack_members(archive, archive_top(archive), path);

	if (error)
		remove_tree(path.ptr);
	return error;
}
