#include "support.h"

#include <sys/mman.h>
#include <unistd.h>

#include "base/os/fast_libc.h"

enum { LONGEST = 70 };

/* Returns the end of a page of zeroes, after which nothing can be read. */
static char *map_guarded_page(void)
{
	size_t page = (size_t)sysconf(_SC_PAGESIZE);
	char *start =
		mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	assert_int_equal(mprotect(start + page, page, PROT_NONE), 0);
	return start + page;
}

static void memchr_finds_only_what_is_in_range(void **state)
{
	char *end = map_guarded_page();

	(void)state;
	for (char *match = end - LONGEST; match < end; match++) {
		*match = (char)0xE9;
		for (char *start = end - LONGEST; start <= end; start++)
			for (size_t len = 0; start + len <= end; len++)
				assert_ptr_equal(fast_memchr(start, 0xE9, len),
						 match >= start && match < start + len ? match
										       : NULL);
		assert_ptr_equal(fast_memchr(end - LONGEST, 0xE9, SIZE_MAX), match);
		*match = 0;
	}
}

static void memcmp_goes_by_the_first_difference(void **state)
{
	char *left_end = map_guarded_page(), *right_end = map_guarded_page();

	(void)state;
	for (size_t len = 0; len <= LONGEST; len++) {
		char *left = left_end - len, *right = right_end - len;

		assert_int_equal(fast_memcmp(left, right, len), 0);
		for (size_t at = 0; at < len; at++) {
			left[at] = (char)0x80;
			memset(right + at + 1, 0xFF, len - at - 1);
			assert_true(fast_memcmp(left, right, len) > 0);
			assert_true(fast_memcmp(right, left, len) < 0);
			left[at] = 0;
			memset(right, 0, len);
		}
	}
}

struct item {
	size_t key, place, check;
};

static int by_key(const void *left, const void *right)
{
	const struct item *a = left, *b = right;

	return (a->key > b->key) - (a->key < b->key);
}

static void qsort_keeps_equal_items_in_order(void **state)
{
	struct item items[200];

	(void)state;
	for (size_t count = 0; count <= COUNT_OF(items); count++) {
		for (size_t i = 0; i < count; i++)
			items[i] = (struct item){(i * i + count) % 13, i, ~i};
		fast_qsort(items, count, sizeof(*items), by_key);
		for (size_t i = 1; i < count; i++) {
			int order = by_key(&items[i - 1], &items[i]);

			assert_true(order < 0 || (!order && items[i - 1].place < items[i].place));
			assert_int_equal(items[i].check, ~items[i].place);
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(memchr_finds_only_what_is_in_range),
		cmocka_unit_test(memcmp_goes_by_the_first_difference),
		cmocka_unit_test(qsort_keeps_equal_items_in_order),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
