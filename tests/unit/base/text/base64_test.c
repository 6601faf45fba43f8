#include "support.h"

#include "base/text/base64.h"

static void encodes_with_padding(void **state)
{
	struct fixture *f = *state;

	assert_str(base64_encode(&f->arena, (struct str){0}), "");
	assert_str(base64_encode(&f->arena, STR("f")), "Zg==");
	assert_str(base64_encode(&f->arena, STR("fo")), "Zm8=");
	assert_str(base64_encode(&f->arena, STR("foobar")), "Zm9vYmFy");
	assert_str(base64_encode(&f->arena, STR("\xfb\xff\0")), "+/8A");
}

static void decoding_undoes_encoding(void **state)
{
	struct fixture *f = *state;
	uint64_t seed = 1;
	char random[100];

	for (size_t len = 0; len < sizeof(random); len++) {
		struct str bytes = {random, len + 1}, decoded;

		random[len] = (char)test_random(&seed, 256);
		assert_true(base64_decode(&f->arena, base64_encode(&f->arena, bytes), &decoded));
		assert_true(str_eq(decoded, bytes));
	}
}

static void skips_line_breaks_and_nothing_else(void **state)
{
	static const char *const refused[] = {
		"Zg", "Zg=", "Z===", "====", "Zg==Zg==", "Zm 8=", "Zm-_", "Zm9vY"};
	struct fixture *f = *state;
	struct str decoded;

	assert_true(base64_decode(&f->arena, STR("Zm\r\n9vYg=\n=\n"), &decoded));
	assert_str(decoded, "foob");
	for (size_t i = 0; i < COUNT_OF(refused); i++)
		assert_false(base64_decode(&f->arena, str_from(refused[i]), &decoded));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(encodes_with_padding),
		FIXTURE_TEST(decoding_undoes_encoding),
		FIXTURE_TEST(skips_line_breaks_and_nothing_else),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
