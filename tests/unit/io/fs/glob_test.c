#include "io/fs/glob.h"

#include "support.h"

static void patterns_match_as_in_go(void **state)
{
	static const struct {
		const char *pattern, *path;
		bool matches;
	} cases[] = {
		{"", "", true},
		{"*", "", true},
		{"*.yaml", "a.b.yaml", true},
		{"*.yaml", "a/b.yaml", false},
		{"*/*.yaml", "a/b.yaml", true},
		{"a*b*c", "abxbc", true},
		{"a*b*c", "abxbcx", false},
		{"a?c", "a\u00e9c", true},
		{"a?c", "a/c", false},
		{"[a-c]", "b", true},
		{"[^a-c]", "b", false},
		{"[!a]", "!", true},
		{"[\\]x]", "]", true},
		{"\\*", "*", true},
		{"\\*", "a", false},
		{"?", "\xff", true},
	};
	struct fixture *f = *state;

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		assert_true(glob_check(&f->diag, str_from(cases[i].pattern)));
		if (glob_matches(str_from(cases[i].pattern), str_from(cases[i].path)) !=
		    cases[i].matches)
			fail_msg("%s on %s", cases[i].pattern, cases[i].path);
	}
}

static void malformed_patterns_are_refused(void **state)
{
	static const char *const patterns[] = {"[", "[]", "[a", "[a-]", "[-a]", "[^", "a\\"};
	struct fixture *f = *state;

	for (size_t i = 0; i < COUNT_OF(patterns); i++) {
		assert_false(glob_check(&f->diag, str_from(patterns[i])));
		assert_error(&f->diag, "not a valid file name pattern");
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(patterns_match_as_in_go),
		FIXTURE_TEST(malformed_patterns_are_refused),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
