#include "support.h"

#include <stdatomic.h>

#include "base/os/heap.h"
#include "base/os/pool.h"

enum { SLOTS = 64, ITEMS = 4000, LARGEST = 9 << 20 };

static bool is_filled(const unsigned char *bytes, size_t len, unsigned char with)
{
	return !len || (bytes[0] == with && memcmp(bytes, bytes + 1, len - 1) == 0);
}

static void a_growing_block_keeps_its_bytes(void **state)
{
	unsigned char *bytes = NULL;

	(void)state;
	for (size_t old = 0, size = 1; size < LARGEST; old = size, size += size / 3 + 1) {
		bytes = heap_realloc(bytes, size);
		assert_int_equal((uintptr_t)bytes % _Alignof(max_align_t), 0);
		assert_true(is_filled(bytes, old, 7));
		memset(bytes, 7, size);
	}
	heap_free(bytes);
}

static void a_freed_block_is_reused_and_calloc_clears_it(void **state)
{
	(void)state;
	for (size_t size = 1; size < 4 << 20; size *= 3) {
		void *first = memset(heap_malloc(size), 7, size);

		heap_free(first);
		assert_ptr_equal(heap_calloc(size, 1), first);
		assert_true(is_filled(first, size, 0));
		heap_free(first);
	}
}

static void impossible_sizes_fail(void **state)
{
	char *bytes = memset(heap_malloc(LARGEST), 7, 1);

	(void)state;
	assert_null(heap_malloc(SIZE_MAX));
	assert_null(heap_malloc(PTRDIFF_MAX));
	assert_null(heap_calloc(SIZE_MAX / 2 + 2, 2));
	assert_null(heap_realloc(bytes, SIZE_MAX));
	assert_null(heap_realloc(bytes, PTRDIFF_MAX));
	assert_int_equal(*bytes, 7);
	heap_free(bytes);
}

struct filled {
	size_t len;
	unsigned char bytes[];
};

/* Leaves a new block in a slot, and frees the one that was there, whichever thread made it. */
static bool swap_block(void *context, size_t index, struct arena *arena, struct diag *diag)
{
	struct filled *_Atomic *slots = context;
	size_t len = index * 7919 % ((size_t)2 << index % 17);
	struct filled *made = heap_malloc(sizeof(*made) + len);

	(void)arena;
	(void)diag;
	made->len = len;
	memset(made->bytes, (unsigned char)len, len);

	struct filled *old = atomic_exchange(&slots[index % SLOTS], made);
	bool is_whole = !old || is_filled(old->bytes, old->len, (unsigned char)old->len);

	heap_free(old);
	return is_whole;
}

static void threads_free_each_others_blocks(void **state)
{
	struct fixture *f = *state;
	static struct filled *_Atomic slots[SLOTS];
	struct pool *pool = pool_new(4);

	pool_announce(pool, SIZE_MAX);
	assert_true(pool_each(pool, ITEMS, swap_block, (void *)slots, &f->arena, &f->diag));
	pool_free(pool);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_growing_block_keeps_its_bytes),
		cmocka_unit_test(a_freed_block_is_reused_and_calloc_clears_it),
		cmocka_unit_test(impossible_sizes_fail),
		FIXTURE_TEST(threads_free_each_others_blocks),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
