#include "yaml_support.h"

#include "kube/resource/label_selector.h"

#define LABELS "{app: shadowed, example.com/tier: in, blank: '', size: '10', app: web}"

static bool selects(struct fixture *f, const char *text, const struct node *map)
{
	struct label_selector *selector =
		label_selector_parse(&f->arena, &f->diag, test_located(f, text));

	if (!selector)
		fail_msg("%s", f->diag.last->message.ptr);
	return label_selector_matches(selector, map);
}

static void every_requirement_must_hold(void **state)
{
	static const char *const selecting[] = {" ",
						"app",
						"!absent",
						"app=web",
						" app == web , size ",
						"app!=api",
						"absent!=web",
						"app in (api,web)",
						"app notin(api)",
						"example.com/tier in (in)",
						"blank=",
						"blank in ()",
						"blank in (a,)",
						"blank in (,a)",
						"blank in (a,,b)",
						"blank in (a,,,)",
						"size>9,size<011"};
	static const char *const not_selecting[] = {
		"absent",	  "!app",    "app=shadowed", "app=web,absent",
		"app!=web",	  "absent=", "absent in ()", "app notin (web)",
		"blank in (a,b)", "size>10", "app<1",	     "absent<1"};
	struct node *labels = test_document(*state, LABELS);

	for (size_t i = 0; i < COUNT_OF(selecting); i++)
		if (!selects(*state, selecting[i], labels))
			fail_msg("%s does not select", selecting[i]);
	for (size_t i = 0; i < COUNT_OF(not_selecting); i++)
		if (selects(*state, not_selecting[i], labels))
			fail_msg("%s selects", not_selecting[i]);
}

static void an_absent_map_has_no_keys(void **state)
{
	assert_true(selects(*state, "!app,tier!=web", NULL));
	assert_false(selects(*state, "app", NULL));
}

static void says_what_it_expected(void **state)
{
	static const char *const refusals[][2] = {{"app=web,", "a key, found the end"},
						  {"app: web", "a key, found `app:`"},
						  {"app web", "one of"},
						  {"!app=web", "or the end"},
						  {"app===web", "or the end"},
						  {"app=web*", "a label value"},
						  {"app in web", "expected `(`"},
						  {"app in (a b)", "or `)`"},
						  {"app in (a,,)", "a value"},
						  {"size>big", "a whole number"},
						  {"size>-1", "a label value"}};
	struct fixture *f = *state;

	for (size_t i = 0; i < COUNT_OF(refusals); i++) {
		assert_null(
			label_selector_parse(&f->arena, &f->diag, test_located(f, refusals[i][0])));
		assert_error(&f->diag, refusals[i][1]);
	}
}

static void keys_are_qualified_names(void **state)
{
	static const char *const invalid[] = {"",    "/a",     "a/",	"a/b/c",
					      "A/b", "a..b/c", "a_b/c", "-a"};
	struct fixture *f = *state;

	assert_true(label_key_is_valid(STR("a-1.io/My_name.x")));
	assert_true(label_key_is_valid(str_format(&f->arena, "%0253d/%063d", 0, 0)));
	assert_false(label_key_is_valid(str_format(&f->arena, "%0254d/a", 0)));
	assert_false(label_key_is_valid(str_format(&f->arena, "%064d", 0)));
	for (size_t i = 0; i < COUNT_OF(invalid); i++)
		assert_false(label_key_is_valid(str_from(invalid[i])));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(every_requirement_must_hold),
		FIXTURE_TEST(an_absent_map_has_no_keys),
		FIXTURE_TEST(says_what_it_expected),
		FIXTURE_TEST(keys_are_qualified_names),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
