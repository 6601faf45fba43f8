#include "support.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "base/core/limits.h"
#include "base/os/pool.h"

enum { MUCH_WORK = 1 << 30, WIDTH = 6, DEPTH = 3, LEAVES = WIDTH * WIDTH * WIDTH };

/* Loops nested DEPTH deep, whose leaves are numbered in order. */
struct job_tree {
	struct pool *pool;
	size_t announcing_leaf, first_failing_leaf;
	struct str results[LEAVES];
};

struct branch {
	struct job_tree *tree;
	size_t number, depth;
};

static bool visit(void *context, size_t index, struct arena *arena, struct diag *diag)
{
	const struct branch *parent = context;
	struct job_tree *tree = parent->tree;
	struct branch branch = {tree, parent->number * WIDTH + index, parent->depth + 1};

	if (branch.depth < DEPTH)
		return pool_each(tree->pool, WIDTH, visit, &branch, arena, diag);
	if (branch.number == tree->announcing_leaf)
		pool_announce(tree->pool, MUCH_WORK);
	if (branch.number % 16 == 0)
		sched_yield();
	tree->results[branch.number] = str_format(arena, "%zu", branch.number);
	warning_at(diag, "leaf", NO_POS, "%zu", branch.number);
	return branch.number < tree->first_failing_leaf;
}

static void check_tree(struct fixture *f, struct job_tree *tree)
{
	const struct entry_chain chain = {0};
	struct diag diag = {.arena = &f->arena, .chain = &chain};
	struct arena results = {0};
	bool ok = pool_each(tree->pool, WIDTH, visit, &(struct branch){.tree = tree}, &results,
			    &diag);
	size_t expected = ok ? LEAVES : tree->first_failing_leaf + 1;
	size_t seen = 0;

	assert_int_equal(ok, tree->first_failing_leaf >= LEAVES);
	for (size_t leaf = 0; leaf < expected; leaf++)
		assert_str(tree->results[leaf], str_format(&f->arena, "%zu", leaf).ptr);
	arena_release(&results);
	for (const struct diagnostic *each = diag.first; each; each = each->next) {
		assert_str(each->message, str_format(&f->arena, "%zu", seen++).ptr);
		assert_ptr_equal(each->chain, &chain);
	}
	assert_int_equal(seen, expected);
}

static void acts_as_a_plain_loop_wherever_threads_start_or_items_fail(void **state)
{
	uint64_t seed = 1;

	for (unsigned round = 0; round < 200; round++) {
		struct job_tree tree = {.pool = round % 5 ? pool_new(round % 5) : NULL};

		tree.announcing_leaf = test_random(&seed, LEAVES) / (1 + round % 7);
		tree.first_failing_leaf = test_random(&seed, 2 * LEAVES);
		check_tree(*state, &tree);
		check_tree(*state, &tree);
		pool_free(tree.pool);
	}
}

static bool is_on_thread(void *context, size_t index, struct arena *arena, struct diag *diag)
{
	(void)index, (void)arena, (void)diag;
	sched_yield();
	return pthread_equal(pthread_self(), *(pthread_t *)context);
}

static void little_work_stays_on_the_calling_thread(void **state)
{
	struct fixture *f = *state;
	struct pool *pool = pool_new(4);
	pthread_t self = pthread_self();

	pool_announce(pool, 20000);
	assert_true(pool_each(pool, 100, is_on_thread, &self, &f->arena, &f->diag));
	pool_free(pool);
}

/* The tests below end only if two threads are inside items of one loop at once. */
struct meeting {
	struct pool *pool;
	pthread_barrier_t barrier;
	pthread_t owner;
	atomic_int levels;
};

static bool meet(void *context, size_t index, struct arena *arena, struct diag *diag)
{
	struct meeting *meeting = context;

	(void)index, (void)arena, (void)diag;
	pool_announce(meeting->pool, MUCH_WORK);
	pthread_barrier_wait(&meeting->barrier);
	return true;
}

static bool meet_again_inside_the_workers_item(void *context, size_t index, struct arena *arena,
					       struct diag *diag)
{
	struct meeting *meeting = context;

	meet(context, index, arena, diag);
	return pthread_equal(pthread_self(), meeting->owner) ||
	       pool_each(meeting->pool, 2, meet, context, arena, diag);
}

static bool descend(void *context, size_t index, struct arena *arena, struct diag *diag)
{
	struct meeting *meeting = context;
	volatile char frame[4096] = {0};

	if (++meeting->levels == LIMIT_BASE_CHAIN)
		return true;
	return pool_each(meeting->pool, 1, descend, context, arena, diag) && !frame[index];
}

static bool descend_on_the_worker(void *context, size_t index, struct arena *arena,
				  struct diag *diag)
{
	struct meeting *meeting = context;

	meet(context, index, arena, diag);
	return pthread_equal(pthread_self(), meeting->owner) || descend(context, 0, arena, diag);
}

static int run_meeting(struct fixture *f, pool_task *task)
{
	struct meeting meeting = {.pool = pool_new(2), .owner = pthread_self()};

	pthread_barrier_init(&meeting.barrier, NULL, 2);
	assert_true(pool_each(meeting.pool, 2, task, &meeting, &f->arena, &f->diag));
	pool_free(meeting.pool);
	pthread_barrier_destroy(&meeting.barrier);
	return meeting.levels;
}

static void new_threads_join_a_running_loop(void **state)
{
	run_meeting(*state, meet);
}

static void a_waiting_owner_helps_with_inner_loops(void **state)
{
	run_meeting(*state, meet_again_inside_the_workers_item);
}

static void a_worker_has_stack_for_the_longest_chain(void **state)
{
	assert_int_equal(run_meeting(*state, descend_on_the_worker), LIMIT_BASE_CHAIN);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(acts_as_a_plain_loop_wherever_threads_start_or_items_fail),
		FIXTURE_TEST(little_work_stays_on_the_calling_thread),
		FIXTURE_TEST(new_threads_join_a_running_loop),
		FIXTURE_TEST(a_waiting_owner_helps_with_inner_loops),
		FIXTURE_TEST(a_worker_has_stack_for_the_longest_chain),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
