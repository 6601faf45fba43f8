#include "yaml/read/parser_memory.h"

#include "support.h"

struct held {
	unsigned char *bytes;
	size_t size;
	unsigned char filling;
};

static void assert_filled(const struct held *held, size_t size)
{
	size_t same = 0;

	while (same < size && held->bytes[same] == held->filling)
		same++;
	assert_int_equal(same, size);
}

/* Sizes lie within a byte of a power of two, from the smallest block to past the largest kept. */
static void keeps_the_bytes_of_every_block(void **state)
{
	struct held blocks[16] = {0};
	uint64_t seed = 1;

	(void)state;
	for (int round = 0; round < 2000; round++) {
		struct held *held = &blocks[test_random(&seed, COUNT_OF(blocks))];
		size_t size = ((size_t)2 << test_random(&seed, 18)) - 1 + test_random(&seed, 3);

		assert_filled(held, held->size);
		if (test_random(&seed, 3) == 0) {
			parser_free(held->bytes);
			*held = (struct held){0};
			continue;
		}
		held->bytes = parser_realloc(held->bytes, size);
		assert_non_null(held->bytes);
		assert_filled(held, size < held->size ? size : held->size);
		held->size = size;
		held->filling = (unsigned char)round;
		memset(held->bytes, held->filling, size);
	}
	for (size_t i = 0; i < COUNT_OF(blocks); i++)
		parser_free(blocks[i].bytes);
}

static void hands_a_freed_buffer_to_the_next_parser(void **state)
{
	enum { BUFFER_BYTES = 48 << 10 };
	void *first = parser_malloc(BUFFER_BYTES);

	(void)state;
	parser_free(first);

	void *second = parser_malloc(BUFFER_BYTES);

	assert_ptr_equal(second, first);
	parser_free(second);
}

static void refuses_a_size_that_would_wrap(void **state)
{
	(void)state;
	assert_null(parser_malloc(SIZE_MAX - 1));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(keeps_the_bytes_of_every_block),
		cmocka_unit_test(hands_a_freed_buffer_to_the_next_parser),
		cmocka_unit_test(refuses_a_size_that_would_wrap),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
