#include "support.h"

#include "base/diag/nearest.h"

static struct str suggest(struct fixture *f, const char *wanted)
{
	struct str_list names =
		str_split(&f->arena, STR("kind name names namespace resources patches"), STR(" "));

	return nearest_name(str_from(wanted), &names);
}

static void finds_a_name_within_a_few_edits(void **state)
{
	assert_str(suggest(*state, "resouces"), "resources");
	assert_str(suggest(*state, "patchess"), "patches");
	assert_str(suggest(*state, "nmae"), "name");
	assert_str(suggest(*state, "KIND"), "kind");
}

static void prefers_the_closest_and_then_the_first(void **state)
{
	assert_str(suggest(*state, "namess"), "names");
	assert_str(suggest(*state, "namex"), "name");
}

static void suggests_nothing_far_fetched(void **state)
{
	char long_name[1000] = {0};

	memset(long_name, 'a', sizeof(long_name) - 1);
	assert_str(suggest(*state, "images"), "");
	assert_str(suggest(*state, ""), "");
	assert_str(suggest(*state, long_name), "");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(finds_a_name_within_a_few_edits),
		FIXTURE_TEST(prefers_the_closest_and_then_the_first),
		FIXTURE_TEST(suggests_nothing_far_fetched),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
