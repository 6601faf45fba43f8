#include "support.h"

#include "tools/flux/ignore_patterns.h"

static void patterns_match_as_in_flux(void **state)
{
	static const struct {
		const char *patterns, *path;
		bool is_folder, is_ignored;
	} cases[] = {
		{"*.md", "a/b.md", false, true},
		{"# a\n\n  \n", "# a", false, false},
		{"a  \r\n", "x/a/y", false, true},
		{"a/", "a", false, false},
		{"a/", "a", true, true},
		{"a/", "x/a/y", false, true},
		{"/a", "x/a", false, false},
		{"a/b", "x/a/b", false, false},
		{"a/*", "a/b/c", false, true},
		{"**/b", "b", false, true},
		{"a/**/c", "a/x/y/c", false, true},
		{"a/**", "a", true, true},
		{"**/b/c", "b/x/b/c", false, false},
		{"a/b**", "a/bc", false, false},
		{"[", "[", false, false},
		{"/*\n!/a/b/", "a/b/c", false, false},
		{"!a\na", "a", false, true},
	};
	struct fixture *f = *state;

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct ignore_patterns patterns =
			ignore_patterns_read(&f->arena, STR(""), str_from(cases[i].patterns));
		const struct ignore_pattern *match = ignore_patterns_match(
			&patterns, str_from(cases[i].path), cases[i].is_folder);

		if ((match && !match->includes) != cases[i].is_ignored)
			fail_msg("`%s` on %s", cases[i].patterns, cases[i].path);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {FIXTURE_TEST(patterns_match_as_in_flux)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
