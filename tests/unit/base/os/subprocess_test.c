#include "support.h"

#include <unistd.h>

#include "base/core/path.h"
#include "base/os/subprocess.h"

enum { MORE_THAN_A_PIPE_HOLDS = 3 << 20 };

static struct subprocess script(struct fixture *f, const char *text)
{
	struct subprocess spec = {0};

	SUBPROCESS_ARGS(&f->arena, &spec, "sh", "-c", text);
	return spec;
}

static struct str large_input(struct fixture *f)
{
	char *bytes = arena_alloc(&f->arena, MORE_THAN_A_PIPE_HOLDS);

	return (struct str){memset(bytes, 'x', MORE_THAN_A_PIPE_HOLDS), MORE_THAN_A_PIPE_HOLDS};
}

static struct subprocess_result succeed(struct fixture *f, const struct subprocess *spec)
{
	struct subprocess_result result;

	assert_true(subprocess_run(&f->arena, &f->diag, spec, &result));
	return result;
}

static struct subprocess_result refuse(struct fixture *f, const struct subprocess *spec)
{
	struct subprocess_result result;

	assert_false(subprocess_run(&f->arena, &f->diag, spec, &result));
	return result;
}

static void passes_arguments_as_they_are(void **state)
{
	struct fixture *f = *state;
	struct subprocess spec = {0};

	SUBPROCESS_ARGS(&f->arena, &spec, "printf", "[%s]", "a b", "$HOME;*", "");
	assert_str(succeed(f, &spec).out, "[a b][$HOME;*][]");
	ARRAY_PUSH(&f->arena, &spec.args, STR("cut\0off"));
	refuse(f, &spec);
	assert_error(&f->diag, "NUL");
}

static void changes_the_environment_and_folder_of_the_child_alone(void **state)
{
	struct fixture *f = *state;
	struct subprocess spec = script(f, "echo \"$KEPT $SET ${GONE-unset} $(pwd -P)\"");

	setenv("KEPT", "kept", 1);
	setenv("GONE", "here", 1);
	spec.env = str_split(&f->arena, STR("SET=first GONE SET=last"), STR(" "));
	spec.dir = STR("/");
	assert_str(succeed(f, &spec).out, "kept last unset /\n");
	assert_int_equal(access("Makefile", F_OK), 0);
}

static void moves_large_input_and_output_without_deadlock(void **state)
{
	struct fixture *f = *state;
	struct subprocess spec = script(f, "head -c 200000 /dev/zero >&2; cat");

	spec.input = large_input(f);

	struct subprocess_result result = succeed(f, &spec);

	assert_true(str_eq(result.out, spec.input));
	assert_int_equal(result.err.len, 200000);
}

static void survives_a_child_that_reads_nothing(void **state)
{
	struct fixture *f = *state;
	struct subprocess spec = script(f, "echo done");

	spec.input = large_input(f);
	assert_str(succeed(f, &spec).out, "done\n");
}

static void says_how_a_child_failed(void **state)
{
	struct fixture *f = *state;
	struct subprocess spec = script(f, "printf 'first\\nsecond\\n' >&2; exit 3");

	assert_int_equal(refuse(f, &spec).status, 3);
	assert_str(assert_error(&f->diag, "sh exited with status 3: first")->hint,
		   "it went on:\nsecond");

	spec = script(f, "kill -KILL $$");
	refuse(f, &spec);
	assert_error(&f->diag, "killed by signal 9");

	spec.args.items[0] = STR("kustc-has-no-such-program");
	assert_true(refuse(f, &spec).not_found);
	assert_error(&f->diag, "not found in PATH");

	spec.args.items[0] = STR("./Makefile");
	assert_false(refuse(f, &spec).not_found);
	assert_error(&f->diag, "Permission denied");
}

static void stops_a_child_that_is_out_of_time(void **state)
{
	static const char *const scripts[] = {"exec sleep 600", "exec sleep 600 >&- 2>&-"};
	struct fixture *f = *state;

	for (size_t i = 0; i < COUNT_OF(scripts); i++) {
		struct subprocess spec = script(f, scripts[i]);

		spec.timeout_ms = 50;
		assert_true(refuse(f, &spec).timed_out);
		assert_error(&f->diag, "timed out after 0.05 s");
	}
}

static void exchanges_data_with_a_running_child(void **state)
{
	struct fixture *f = *state;
	struct subprocess spec = script(f, "exec cat");
	struct subprocess_stream *cat = subprocess_start(&f->arena, &f->diag, &spec);
	struct subprocess_result result;
	struct str large = large_input(f), got = {0};

	assert_true(subprocess_send(cat, STR("one\n")) &&
		    subprocess_receive_until(cat, '\n', &got));
	assert_str(got, "one");
	assert_true(subprocess_send(cat, large) && subprocess_send(cat, STR("rest")));
	assert_true(subprocess_receive(cat, large.len, &got) && str_eq(got, large));
	assert_true(subprocess_finish(cat, &f->arena, &f->diag, &result));
	assert_str(result.out, "rest");
}

static void notices_a_child_that_ends_early(void **state)
{
	struct fixture *f = *state;
	struct subprocess spec = script(f, "printf abc; exit 4");
	struct subprocess_stream *child = subprocess_start(&f->arena, &f->diag, &spec);
	struct subprocess_result result;
	struct str got;

	assert_false(subprocess_receive(child, 4, &got));
	assert_false(subprocess_finish(child, &f->arena, &f->diag, &result));
	assert_error(&f->diag, "status 4");
}

static void removes_temporary_folders_without_following_links(void **state)
{
	struct fixture *f = *state;
	struct scratch *doomed = scratch_new(), *kept = scratch_new();
	struct subprocess fill =
		script(f, "mkdir -p a/b; (cd a/b && touch $(seq 300)); chmod 500 a/b;"
			  "touch \"$0/file\"; ln -s \"$0\" link");
	struct str other;

	assert_true(scratch_folder(doomed, &f->arena, &f->diag, NO_POS, &fill.dir));
	assert_true(scratch_folder(kept, &f->arena, &f->diag, NO_POS, &other));
	ARRAY_PUSH(&f->arena, &fill.args, other);
	succeed(f, &fill);
	scratch_free(doomed);
	assert_int_not_equal(access(path_dir(&f->arena, fill.dir).ptr, F_OK), 0);
	assert_int_equal(access(path_join(&f->arena, other, STR("file")).ptr, F_OK), 0);
	scratch_free(kept);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(passes_arguments_as_they_are),
		FIXTURE_TEST(changes_the_environment_and_folder_of_the_child_alone),
		FIXTURE_TEST(moves_large_input_and_output_without_deadlock),
		FIXTURE_TEST(survives_a_child_that_reads_nothing),
		FIXTURE_TEST(says_how_a_child_failed),
		FIXTURE_TEST(stops_a_child_that_is_out_of_time),
		FIXTURE_TEST(exchanges_data_with_a_running_child),
		FIXTURE_TEST(notices_a_child_that_ends_early),
		FIXTURE_TEST(removes_temporary_folders_without_following_links),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
