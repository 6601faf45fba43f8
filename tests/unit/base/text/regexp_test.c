#include "support.h"

#include "base/text/regexp.h"

struct example {
	const char *pattern, *accepted, *rejected;
};

static bool matches(struct fixture *f, const char *pattern, enum regexp_reach reach,
		    const char *text)
{
	struct regexp *regexp =
		regexp_compile(&f->arena, &f->diag, test_located(f, pattern), reach);
	bool matched = false;

	if (!regexp || !regexp_match(regexp, &f->diag, str_from(text), &matched))
		fail_msg("%s: %s", pattern, f->diag.last->message.ptr);
	return matched;
}

static void check(struct fixture *f, const struct example *example, enum regexp_reach reach)
{
	if (!matches(f, example->pattern, reach, example->accepted))
		fail_msg("%s rejects %s", example->pattern, example->accepted);
	if (matches(f, example->pattern, reach, example->rejected))
		fail_msg("%s accepts %s", example->pattern, example->rejected);
}

static void a_whole_match_follows_go(void **state)
{
	static const struct example examples[] = {
		{"", "", "a"},
		{"web", "web", "web\n"},
		{"web|api", "api", "webapi"},
		{"web-.*", "web-1", "web-\n"},
		{"a.c", "aéc", "aééc"},
		{"a.+", "a\xff", "a"},
		{"(a.)c",
		 "a\xff"
		 "c",
		 "a\xff\xff"
		 "c"},
		{"a\\.b", "a.b", "axb"},
		{"(web)$", "web", "web\n"},
		{"a)|(b", "ax", "xa"},
		{"a{2,3}?", "aaa", "aaaa"},
		{"a{,3}", "a{,3}", "aa"},
		{"a{01}", "a{01}", "a"},
		{"\\s\\S", " \v", "\v\v"},
		{"\\d\\W", "1é", "٣é"},
		{"\\v", "\v", "\n"},
		{"[]a-]+", "]-a", "b"},
		{"[\\d-z]", "-", "y"},
		{"[^[:alpha:]]", "\n", "a"},
		{"[:alpha:]", ":", "b"},
		{"\\pL\\p{Greek}\\P{^Lu}", "éαÉ", "éαé"},
		{"\\101\\x42\\x{e9}\\_", "ABé_", "ABe_"},
		{"\\Qa.\\E+", "a..", "a.a."},
		{"a(?i)b|é", "É", "Ab"},
		{"(?i:a)b(?i)(?-i)c", "Abc", "AbC"},
		{"a*(?s)*.", "aa\n", "b\n"},
		{"(?P<x>a)(?<y>b)", "ab", "a"},
		{"^*a\\b+", "a", "b"},
	};

	for (size_t i = 0; i < COUNT_OF(examples); i++)
		check(*state, &examples[i], REGEXP_WHOLE);
}

static void a_search_follows_go(void **state)
{
	static const struct example examples[] = {
		{"a", "bab", "b"},
		{"^a|b$", "xb", "xab\n"},
		{"a.c", "x\nabc\n", "a\nc"},
		{"[ab]$", "xa", "a\n"},
		{"(?m)^b$", "a\nb\nc", "ab\n"},
		{"(?m)^$", "a\n", "a"},
		{"\\bweb\\b", "my-web-1", "my_web"},
	};

	for (size_t i = 0; i < COUNT_OF(examples); i++)
		check(*state, &examples[i], REGEXP_ANYWHERE);
}

static void refuses_what_go_refuses(void **state)
{
	static const char *const refusals[][2] = {
		{"(?=a)", "look-ahead"},
		{"(?<!a)b", "look-behind"},
		{"(a)\\1", "back-references"},
		{"*", "nothing to repeat"},
		{"a|+", "nothing to repeat"},
		{"a*+", "follows another"},
		{"a{1001}", "out of range"},
		{"a{2,1}", "out of range"},
		{"(a{100}){11}", "out of range"},
		{"(a", ") is missing"},
		{"a)", "has no ("},
		{"[a", "] is missing"},
		{"[b-a]", "backwards"},
		{"a\\", "backslash"},
		{"\\Z", "escape"},
		{"[\\b]", "escape"},
		{"\\x{110000}", "\\x"},
		{"(?x)a", "not supported"},
		{"(?>a)", "not supported"},
		{"(?i-)", "not supported"},
		{"(?P<>a)", "name"},
		{"[[:nope:]]", "unknown"},
		{"\\p{Nope}", "unknown"},
		{"\xff", "UTF-8"},
	};
	struct fixture *f = *state;

	for (size_t i = 0; i < COUNT_OF(refusals); i++) {
		struct located pattern = test_located(f, refusals[i][0]);

		assert_null(regexp_compile(&f->arena, &f->diag, pattern, REGEXP_WHOLE));
		assert_ptr_equal(assert_error(&f->diag, refusals[i][1])->pos.source,
				 pattern.pos.source);
	}
}

static const char *random_text(struct fixture *f, uint64_t *seed, const char *const *pieces,
			       size_t count)
{
	struct str text = STR("");

	for (size_t left = test_random(seed, 6); left; left--)
		text = str_concat(&f->arena, text, str_from(pieces[test_random(seed, count)]));
	return text.ptr;
}

static void the_bypass_agrees_with_pcre2(void **state)
{
	static const char *const steps[] = {"a", "b", "é", ".", ".*", ".+", "\\.", "|", "^", "$"};
	static const char *const characters[] = {"a", "a", "b", "é", ".", "\n", "\xc3"};
	struct fixture *f = *state;
	uint64_t seed = 1;

	for (int round = 0; round < 20000; round++) {
		const char *pattern = random_text(f, &seed, steps, COUNT_OF(steps));
		const char *text = random_text(f, &seed, characters, COUNT_OF(characters));
		const char *grouped = str_format(&f->arena, "(%s)", pattern).ptr;
		enum regexp_reach reach = round % 2 ? REGEXP_WHOLE : REGEXP_ANYWHERE;

		if (matches(f, pattern, reach, text) != matches(f, grouped, reach, text))
			fail_msg("%s on %s", pattern, text);
		arena_reset(&f->arena);
	}
}

static void backtracking_is_bounded(void **state)
{
	struct fixture *f = *state;
	struct str name = str_format(&f->arena, "%063d", 0);
	struct regexp *regexp =
		regexp_compile(&f->arena, &f->diag, test_located(f, "(0+)*[12]"), REGEXP_WHOLE);
	bool matched;

	assert_false(matches(f, "(0+)*[12]", REGEXP_WHOLE, name.ptr));
	assert_true(matches(f, "(0+)*[12]|0+", REGEXP_WHOLE, name.ptr));
	assert_false(regexp_match(regexp, &f->diag, str_format(&f->arena, "%05000d", 0), &matched));
	assert_error(&f->diag, "match limit");
}

static void wildcards_match_a_long_text(void **state)
{
	struct fixture *f = *state;
	const char *zeroes = str_format(&f->arena, "1%0100000d", 0).ptr;

	assert_false(matches(f, "0.*1", REGEXP_ANYWHERE, zeroes));
	assert_false(matches(f, "0.+0.+1", REGEXP_ANYWHERE, zeroes));
	assert_true(matches(f, ".*0.*0.*2|1.+", REGEXP_WHOLE, zeroes));
}

static void a_literal_has_no_size_limit(void **state)
{
	struct fixture *f = *state;
	const char *name = str_format(&f->arena, "%0100000d", 0).ptr;

	assert_true(matches(f, name, REGEXP_WHOLE, name));
}

static void tells_literals_from_patterns(void **state)
{
	(void)state;
	assert_true(regexp_is_literal(STR("team/web-app:v1")));
	assert_false(regexp_is_literal(STR("example.com")));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(a_whole_match_follows_go),
		FIXTURE_TEST(a_search_follows_go),
		FIXTURE_TEST(refuses_what_go_refuses),
		FIXTURE_TEST(the_bypass_agrees_with_pcre2),
		FIXTURE_TEST(backtracking_is_bounded),
		FIXTURE_TEST(wildcards_match_a_long_text),
		FIXTURE_TEST(a_literal_has_no_size_limit),
		FIXTURE_TEST(tells_literals_from_patterns),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
