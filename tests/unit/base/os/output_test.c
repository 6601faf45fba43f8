#include "scratch.h"

#include <glob.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

static const struct str new_text[] = {STR_INIT("new "), {0}, STR_INIT("text")};

static bool replace(struct fixture *f, const char *path)
{
	return output_replace(&f->diag, str_from(path), new_text, COUNT_OF(new_text));
}

static bool stage(struct output_batch *batch, const char *path)
{
	return output_stage(batch, str_from(path), new_text, COUNT_OF(new_text));
}

static mode_t mode_of(const char *path)
{
	struct stat status;

	return lstat(path, &status) == 0 ? status.st_mode : 0;
}

static void assert_no_copy_is_left(void)
{
	glob_t found;

	assert_int_equal(glob(".kustc*", 0, NULL, &found), GLOB_NOMATCH);
	globfree(&found);
}

static void a_replaced_file_keeps_its_mode(void **state)
{
	scratch_write(*state, "out", "an older and longer text");
	assert_int_equal(chmod("out", 0750), 0);
	assert_true(replace(*state, "out"));
	assert_str(scratch_read(*state, "out"), "new text");
	assert_int_equal(mode_of("out"), S_IFREG | 0750);
	assert_no_copy_is_left();
}

static void symlinks_are_written_through(void **state)
{
	struct fixture *f = *state;

	assert_int_equal(mkdir("sub", 0700), 0);
	assert_int_equal(symlink("sub/second", "first") | symlink("../absent", "sub/second"), 0);
	assert_true(replace(f, "first"));
	assert_str(scratch_read(f, "absent"), "new text");
	assert_true(S_ISLNK(mode_of("first")) && S_ISLNK(mode_of("sub/second")));

	assert_int_equal(symlink("loop", "loop"), 0);
	assert_false(replace(f, "loop"));
	assert_error(&f->diag, "cannot write loop");
}

static void a_pipe_stays_a_pipe(void **state)
{
	struct fixture *f = *state;

	assert_int_equal(mkfifo("pipe", 0600), 0);

	int reader = open("pipe", O_RDONLY | O_NONBLOCK);

	assert_true(replace(f, "pipe"));
	assert_str(scratch_drain(&f->arena, reader), "new text");
	assert_true(S_ISFIFO(mode_of("pipe")));
}

static void a_file_named_by_its_descriptor_is_added_to(void **state)
{
	struct fixture *f = *state;

	scratch_write(f, "log", "old, ");

	int fd = open("log", O_RDWR | O_APPEND);

	assert_true(replace(f, str_format(&f->arena, "/dev/fd/%d", fd).ptr));
	assert_str(scratch_drain(&f->arena, fd), "old, new text");
}

static void a_failed_write_leaves_the_old_file(void **state)
{
	struct fixture *f = *state;
	struct rlimit usual;

	scratch_write(f, "out", "old");
	assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
	assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
	assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){5, usual.rlim_max}), 0);

	bool replaced = replace(f, "out");

	assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
	assert_false(replaced);
	assert_error(&f->diag, "cannot write out: File too large");
	assert_str(scratch_read(f, "out"), "old");
	assert_no_copy_is_left();
}

static void one_file_needs_its_folder(void **state)
{
	struct fixture *f = *state;

	assert_false(replace(f, "absent/out"));
	assert_error(&f->diag, "No such file");
	assert_false(replace(f, "."));
	assert_error(&f->diag, "Is a directory");
}

static void a_batch_changes_nothing_until_it_is_committed(void **state)
{
	struct fixture *f = *state;
	struct output_batch batch = {.arena = &f->arena, .diag = &f->diag};

	scratch_write(f, "one", "old");
	assert_true(stage(&batch, "one") && stage(&batch, "a/b/two"));
	assert_str(scratch_read(f, "one"), "old");
	assert_true(output_commit(&batch));
	output_abandon(&batch);
	assert_str(scratch_read(f, "one"), "new text");
	assert_str(scratch_read(f, "a/b/two"), "new text");
}

static void a_failed_batch_leaves_no_trace(void **state)
{
	struct fixture *f = *state;
	struct output_batch batch = {.arena = &f->arena, .diag = &f->diag};

	scratch_write(f, "one", "old");
	assert_true(stage(&batch, "one") && stage(&batch, "a/b/two"));
	assert_false(stage(&batch, "one/three"));
	assert_error(&f->diag, "cannot write one/three: Not a directory");
	assert_str(scratch_read(f, "one"), "old");
	assert_int_equal(mode_of("a"), 0);
	assert_no_copy_is_left();
}

struct reader {
	int fd;
	struct arena arena;
	struct str text;
};

static void *read_all(void *argument)
{
	struct reader *reader = argument;

	reader->text = scratch_drain(&reader->arena, reader->fd);
	return NULL;
}

static void everything_passes_through_a_full_nonblocking_pipe(void **state)
{
	struct fixture *f = *state;
	struct str_list parts = {0};
	pthread_t thread;
	int ends[2];

	for (int i = 0; i < 1000; i++)
		ARRAY_PUSH(&f->arena, &parts, str_format(&f->arena, "%*d", i, i));
	assert_int_equal(pipe(ends), 0);
	assert_int_equal(fcntl(ends[1], F_SETFL, O_NONBLOCK), 0);

	struct reader reader = {.fd = ends[0]};

	assert_int_equal(pthread_create(&thread, NULL, read_all, &reader), 0);
	assert_true(output_write(&f->diag, ends[1], STR("the pipe"), parts.items, parts.count));
	close(ends[1]);
	pthread_join(thread, NULL);
	assert_true(str_eq(reader.text, str_join(&f->arena, &parts, STR(""))));
	arena_release(&reader.arena);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		SCRATCH_TEST(a_replaced_file_keeps_its_mode),
		SCRATCH_TEST(symlinks_are_written_through),
		SCRATCH_TEST(a_pipe_stays_a_pipe),
		SCRATCH_TEST(a_file_named_by_its_descriptor_is_added_to),
		SCRATCH_TEST(a_failed_write_leaves_the_old_file),
		SCRATCH_TEST(one_file_needs_its_folder),
		SCRATCH_TEST(a_batch_changes_nothing_until_it_is_committed),
		SCRATCH_TEST(a_failed_batch_leaves_no_trace),
		FIXTURE_TEST(everything_passes_through_a_full_nonblocking_pipe),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
