/* Tests that work in an empty temporary folder, which is their current directory. */
#ifndef KUSTC_TESTS_SCRATCH_H
#define KUSTC_TESTS_SCRATCH_H

#include "support.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

#include "base/core/buf.h"
#include "base/os/output.h"

struct folder_fixture {
	struct fixture fixture; /* first, so that `*state` is a fixture too */
	char path[sizeof("/tmp/kustc-test-XXXXXX")];
	int previous_folder;
};

static inline int scratch_setup(void **state)
{
	struct folder_fixture *scratch = must_malloc(sizeof(*scratch));

	*scratch = (struct folder_fixture){.fixture.diag.arena = &scratch->fixture.arena,
					   .path = "/tmp/kustc-test-XXXXXX",
					   .previous_folder = open(".", O_RDONLY | O_CLOEXEC)};
	*state = scratch;
	return mkdtemp(scratch->path) ? chdir(scratch->path) : -1;
}

static inline int scratch_remove(const char *path, const struct stat *status, int kind,
				 struct FTW *walk)
{
	(void)status, (void)kind, (void)walk;
	return remove(path);
}

static inline int scratch_teardown(void **state)
{
	enum { OPEN_FOLDERS = 16 };
	struct folder_fixture *scratch = *state;
	bool failed = fchdir(scratch->previous_folder) || close(scratch->previous_folder) ||
		      nftw(scratch->path, scratch_remove, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);

	return fixture_teardown(state) - failed;
}

#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_setup, scratch_teardown)

/* Makes the folders too. */
static inline void scratch_write(struct fixture *f, const char *path, const char *text)
{
	struct output_batch batch = {.arena = &f->arena, .diag = &f->diag};
	struct str part = str_from(text);

	assert_true(output_stage(&batch, str_from(path), &part, 1) && output_commit(&batch));
}

/* Reads to the end, and closes `fd`. */
static inline struct str scratch_drain(struct arena *arena, int fd)
{
	struct buf text = {0};
	ssize_t len;

	while ((len = read(fd, buf_reserve(&text, BUFSIZ), BUFSIZ)) > 0)
		text.len += (size_t)len;
	assert_int_equal(close(fd), 0);
	return buf_finish(&text, arena);
}

static inline struct str scratch_read(struct fixture *f, const char *path)
{
	return scratch_drain(&f->arena, open(path, O_RDONLY | O_CLOEXEC));
}

#endif
