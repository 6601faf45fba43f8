#include "scratch.h"

#include <pthread.h>

#include "base/os/subprocess.h"
#include "cli/disk.h"
#include "kustomize/load/loader.h"

enum { THREADS = 4 };

struct worker {
	pthread_t thread;
	struct storage disk;
	struct str url;
	struct arena arena;
	struct diag diag;
	struct load_log log;
	const struct loader *loader;
};

/* Makes a repository in the current folder, and returns the id of its commit. */
static struct str make_repository(struct fixture *f)
{
	struct subprocess git = {0};
	struct subprocess_result result;

	setenv("GIT_CONFIG_GLOBAL", "/dev/null", 1);
	scratch_write(f, "base/kustomization.yaml", "");
	SUBPROCESS_ARGS(&f->arena, &git, "sh", "-ec",
			"unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE; git init -q; git add .;"
			"git -c user.name=test -c user.email=test@example.invalid commit -qm test;"
			"git rev-parse HEAD");
	assert_true(subprocess_run(&f->arena, &f->diag, &git, &result));
	return str_trim(result.out);
}

static void *open_url(void *argument)
{
	struct worker *worker = argument;
	struct load_context context = {&worker->arena, &worker->diag, &worker->log};

	worker->diag.arena = &worker->arena;
	worker->loader = loader_open(&context, worker->disk, worker->url, true);
	return NULL;
}

static struct worker *open_in_parallel(struct fixture *f, struct storage disk, struct str ref)
{
	struct worker *workers = ARENA_NEW_ARRAY(&f->arena, struct worker, THREADS);
	struct str url = str_format(&f->arena, "file://%s//base?ref=%.*s",
				    fs_working_dir(disk.fs).ptr, STR_ARG(ref));

	for (struct worker *each = workers; each < workers + THREADS; each++) {
		each->disk = disk;
		each->url = url;
		assert_int_equal(pthread_create(&each->thread, NULL, open_url, each), 0);
	}
	for (struct worker *each = workers; each < workers + THREADS; each++) {
		assert_int_equal(pthread_join(each->thread, NULL), 0);
		arena_adopt(&f->arena, &each->arena);
	}
	return workers;
}

static void threads_share_one_clone_for_each_ref(void **state)
{
	struct storage disk = disk_open();
	const struct worker *pinned = open_in_parallel(*state, disk, make_repository(*state));
	const struct worker *moving = open_in_parallel(*state, disk, STR("HEAD"));

	for (size_t i = 0; i < THREADS; i++) {
		assert_ptr_equal(pinned[i].loader->clone, pinned[0].loader->clone);
		assert_ptr_not_equal(moving[i].loader->clone, pinned[0].loader->clone);
		assert_false(pinned[i].log.unpinned);
		assert_true(moving[i].log.unpinned);
	}
	disk_close(disk);
}

static void every_thread_reports_a_failure(void **state)
{
	struct storage disk = disk_open();
	struct worker *workers = open_in_parallel(*state, disk, STR("main"));

	for (size_t i = 0; i < THREADS; i++)
		assert_error(&workers[i].diag, "git fetch exited");
	disk_close(disk);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		SCRATCH_TEST(threads_share_one_clone_for_each_ref),
		SCRATCH_TEST(every_thread_reports_a_failure),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
