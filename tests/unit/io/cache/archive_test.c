#include "scratch.h"

#include <sys/stat.h>

#include "io/cache/archive.h"

enum { SEED = 7, LARGE_BYTES = 200000 };

/* Packs the folder `tree`, with a file of `padding` bytes that comes first in the archive. */
static int pack(struct fixture *f, size_t padding)
{
	struct fs *disk = fs_open_disk();
	int file = open("archive", O_RDWR | O_CREAT | O_CLOEXEC, S_IRWXU);

	scratch_write(f, "tree/.git/config", "password");
	scratch_write(f, "tree/a", str_format(&f->arena, "%*s", (int)padding, "").ptr);
	scratch_write(f, "tree/base/run", "text");
	assert_int_equal(chmod("tree/base/run", S_IRWXU), 0);
	assert_int_equal(symlink("base/run", "tree/link"), 0);
	assert_int_equal(
		archive_write(disk, file, SEED, &(struct archive_content){STR("v1"), STR("tree")}),
		0);
	fs_close(disk);
	return file;
}

static void flip(int file, off_t offset)
{
	unsigned char byte = 0;

	assert_int_equal(pread(file, &byte, 1, offset), 1);
	byte ^= 1;
	assert_int_equal(pwrite(file, &byte, 1, offset), 1);
}

static struct archive *reopen(uint64_t seed)
{
	return archive_open(open("archive", O_RDONLY | O_CLOEXEC), seed);
}

static void unpacks_what_was_packed(void **state)
{
	struct fixture *f = *state;
	struct stat status;

	close(pack(f, 0));

	struct archive *archive = reopen(SEED);

	assert_str(archive_top(archive)->name, "v1");
	assert_int_equal(archive_unpack(archive, STR("copy")), 0);
	archive_close(archive);
	assert_str(scratch_read(f, "copy/link"), "text");
	assert_true(lstat("copy/link", &status) == 0 && S_ISLNK(status.st_mode));
	assert_true(stat("copy/link", &status) == 0 && status.st_mode & S_IXUSR);
	assert_int_equal(access("copy/.git", F_OK), -1);
	assert_false(str_contains(scratch_read(f, "archive"), STR("password")));
	assert_null(reopen(SEED + 1));
}

static void every_byte_is_verified(void **state)
{
	int file = pack(*state, 0);
	off_t size = lseek(file, 0, SEEK_END);

	for (off_t offset = 0; offset < size; offset++) {
		flip(file, offset);
		assert_null(reopen(SEED));
		flip(file, offset);
	}
	while (size--) {
		assert_int_equal(ftruncate(file, size), 0);
		assert_null(reopen(SEED));
	}
	close(file);
}

static void a_large_one_is_verified_as_it_is_read(void **state)
{
	struct fixture *f = *state;
	int file = pack(f, LARGE_BYTES);
	struct archive_member *member;
	struct str text;

	flip(file, LARGE_BYTES / 2);
	close(file);

	struct archive *archive = reopen(SEED);

	assert_int_equal(archive_find(archive, STR("/base/run"), &member), 0);
	assert_int_equal(archive_read(archive, &f->arena, member, &text), 0);
	assert_str(text, "text");
	assert_int_equal(archive_find(archive, STR("/a"), &member), 0);
	assert_int_equal(archive_read(archive, &f->arena, member, &text), FS_DAMAGED);
	assert_int_equal(archive_unpack(archive, STR("copy")), FS_DAMAGED);
	assert_int_equal(access("copy", F_OK), -1);
	archive_close(archive);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		SCRATCH_TEST(unpacks_what_was_packed),
		SCRATCH_TEST(every_byte_is_verified),
		SCRATCH_TEST(a_large_one_is_verified_as_it_is_read),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
