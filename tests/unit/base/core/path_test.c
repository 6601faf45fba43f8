#include "support.h"

#include "base/core/path.h"

static void cleans_as_go_does(void **state)
{
	static const char *const cases[][2] = {
		{"", "."},
		{"a/b/", "a/b"},
		{"//a//b", "/a/b"},
		{"./a/./b/.", "a/b"},
		{"a/..", "."},
		{"a/b/../c", "a/c"},
		{"a/../../b", "../b"},
		{"../../a/..", "../.."},
		{"/../a", "/a"},
		{"/a/..", "/"},
		{"..a/...", "..a/..."},
	};
	struct fixture *f = *state;

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_str(path_clean(&f->arena, str_from(cases[i][0])), cases[i][1]);
}

static void joins(void **state)
{
	struct fixture *f = *state;

	assert_str(path_join(&f->arena, STR("a/b"), STR("../c")), "a/c");
	assert_str(path_join(&f->arena, STR("a"), STR("/b")), "a/b");
	assert_str(path_join(&f->arena, STR(""), STR("/b")), "/b");
	assert_str(path_join(&f->arena, STR(""), STR("")), "");
	assert_str(path_from(&f->arena, STR("a"), STR("/b/")), "/b");
	assert_str(path_from(&f->arena, STR("a"), STR("b")), "a/b");
}

static void takes_a_path_apart(void **state)
{
	struct fixture *f = *state;

	assert_str(path_dir(&f->arena, STR("a/b/c")), "a/b");
	assert_str(path_dir(&f->arena, STR("a/b/")), "a/b");
	assert_str(path_dir(&f->arena, STR("a")), ".");
	assert_str(path_dir(&f->arena, STR("/a")), "/");
	assert_str(path_base(STR("a/b//")), "b");
	assert_str(path_base(STR("//")), "/");
	assert_str(path_base(STR("")), ".");
	assert_str(path_extension(STR("a/b.tar.gz")), ".gz");
	assert_str(path_extension(STR("a.d/b")), "");
}

static void finds_the_way_between_paths(void **state)
{
	static const char *const cases[][3] = {
		{"/a/b", "/a/b", "."},	  {"/a/b", "/a/bc", "../bc"},
		{"/", "/a", "a"},	  {"/a/b", "/", "../.."},
		{".", "a", "a"},	  {"a", ".", ".."},
		{"../a", "../b", "../b"}, {"a", "../b", "../../b"},
	};
	struct fixture *f = *state;
	struct str way;

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		assert_true(path_relative(&f->arena, str_from(cases[i][0]), str_from(cases[i][1]),
					  &way));
		assert_str(way, cases[i][2]);
	}
	assert_false(path_relative(&f->arena, STR("/a"), STR("a"), &way));
	assert_false(path_relative(&f->arena, STR(".."), STR("a"), &way));
}

static void compares_whole_components(void **state)
{
	(void)state;
	assert_true(path_is_within(STR("/a/b"), STR("/a")));
	assert_true(path_is_within(STR("/a"), STR("/a")));
	assert_true(path_is_within(STR("/a"), STR("/")));
	assert_false(path_is_within(STR("/ab"), STR("/a")));
	assert_false(path_is_within(STR("/a"), STR("/a/b")));
	assert_false(path_is_within(STR("/a"), STR("")));
	assert_true(path_climbs(STR("../a")));
	assert_false(path_climbs(STR("..a")));
	assert_int_equal(path_common_length(STR("/a/bc"), STR("/a/b")), strlen("/a"));
	assert_int_equal(path_common_length(STR("/a"), STR("/")), 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(cleans_as_go_does),	 FIXTURE_TEST(joins),
		FIXTURE_TEST(takes_a_path_apart),	 FIXTURE_TEST(finds_the_way_between_paths),
		FIXTURE_TEST(compares_whole_components),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
