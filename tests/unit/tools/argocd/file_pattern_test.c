#include "support.h"

#include "tools/argocd/file_pattern.h"

static void patterns_match_whole_paths(void **state)
{
	static const struct {
		const char *pattern, *matching, *other;
	} rows[] = {
		{"*.yaml", "a/b.yaml", "a.yaml.bak"},
		{"a.yaml", "a.yaml", "a-yaml"},
		{"**/a", "b/c/a", "a"},
		{"a?b", "a/b", "ab"},
		{"?", "é", "ab"},
		{"{a,b/*}.yml", "b/c.yml", "c.yml"},
		{"{a,{b,c}d,}e", "e", "be"},
		{"{a, b}", " b", "b"},
		{"a,b}", "a,b}", "a"},
		{"{a,b", "b", "{a,b"},
		{"[a-c]", "b", "-"},
		{"[!a-c]", "d", "a"},
		{"[xa-c]", "-", "b"},
		{"[^a]", "^", "b"},
		{"[\\]]", "]", "\\"},
		{"\\*", "*", "a"},
	};
	struct fixture *f = *state;

	for (size_t i = 0; i < COUNT_OF(rows); i++) {
		const struct regexp *regexp =
			file_pattern_compile(&f->arena, test_located(f, rows[i].pattern));
		bool matched;

		assert_non_null(regexp);
		assert_true(regexp_match(regexp, &f->diag, str_from(rows[i].matching), &matched) &&
			    matched);
		assert_true(regexp_match(regexp, &f->diag, str_from(rows[i].other), &matched) &&
			    !matched);
	}
}

static void a_malformed_class_is_refused(void **state)
{
	static const char *const patterns[] = {"[", "[a", "[]", "[!]", "[a-", "[c-a]", "[a-cx]"};
	struct fixture *f = *state;

	for (size_t i = 0; i < COUNT_OF(patterns); i++)
		assert_null(file_pattern_compile(&f->arena, test_located(f, patterns[i])));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(patterns_match_whole_paths),
		FIXTURE_TEST(a_malformed_class_is_refused),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
