#include "support.h"

#include "base/core/memory.h"
#include "kube/secret/messages.h"
#include "kube/secret/text.h"
#include "kube/secret/urls.h"

static struct pos pos_of(const struct source *source, const char *word)
{
	size_t offset = str_find(source->text, str_from(word));

	assert_true(offset != STR_NOT_FOUND);
	return (struct pos){source, (uint32_t)offset};
}

static struct str render(struct fixture *f)
{
	struct buf out = {0};

	secret_render(&out, &f->diag, (struct diag_options){0});
	return buf_finish(&out, &f->arena);
}

static void quotes_no_line_that_may_hold_a_secret(void **state)
{
	static const char *const texts[] = {
		"a: SHOWN\n---\ndata: {a: HIDDEN}\nkind: Secret\n",
		"kind: 'Secret'\nlist:\n- a: HIDDEN\n---\na: SHOWN\n",
		"a: SHOWN\n---\n{\"data\":{\"a\":\"HIDDEN\"},\"kind\":\"Secret\"}",
		"items:\n- kind: ConfigMap\n  a: SHOWN\n- data: HIDDEN\n  kind: Secret\n",
		"patches:\n- patch: |\n    - value: HIDDEN\n  target: {kind: Secret}\n- path: SHOWN\n",
		"- {op: add, path: /data/a, value: HIDDEN}\n- {op: add, path: /a, value: SHOWN}\n",
		"secretGenerator:\n- literals:\n\t- a=b\nc=HIDDEN\nimages: SHOWN\n",
		"kind: Secret\r\n# a: HIDDEN\r\n---\r\na: SHOWN\r\n",
		"a: b\n---\nkind: Secret\n---\n  a: b\n---\n  c: HIDDEN\n--- # d\n# e\nf: SHOWN",
		"db_password: HIDDEN\nmountToken: true # SHOWN\n",
		"# token: HIDDEN\nkey: SHOWN\n",
	};
	struct fixture *f = *state;

	for (size_t i = 0; i < COUNT_OF(texts); i++) {
		const struct source *source = test_source(f, texts[i]);

		f->diag = diag_tentative(&f->diag);
		error_at(&f->diag, pos_of(source, "HIDDEN"), "x");
		diag_related(&f->diag, pos_of(source, "SHOWN"), "y");
		assert_false(str_contains(render(f), STR("HIDDEN")));
		assert_true(str_contains(render(f), STR("SHOWN")));
	}
}

static void quotes_no_file_that_serves_a_secret(void **state)
{
	struct fixture *f = *state;
	const struct source *env = source_concealed(&f->arena, test_source(f, "A=HIDDEN\n"));
	const struct source *target = test_source(f, "kind: Secret\n");

	error_at(&f->diag, pos_of(env, "A"), "x");
	error_at(&f->diag, pos_of(test_source(f, "b: HIDDEN\n"), "b"), "y");
	diag_related(&f->diag, pos_of(target, "kind"), "z");
	assert_false(str_contains(render(f), STR("HIDDEN")));
}

static void keeps_the_names_in_a_message_about_a_secret(void **state)
{
	static const char *const names[] = {"stringDate", "db.env", "a.[name=b].c"};
	struct fixture *f = *state;
	const struct source *source =
		test_source(f, "kind: Secret\nstringDate: [db.env, 'a.[name=b].c']\n");

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		struct str quoted = str_format(&f->arena, "field `%s`", names[i]);

		error_at(&f->diag, pos_of(source, names[i]), "no %s", quoted.ptr);
		assert_true(str_contains(render(f), quoted));
	}
}

static void hides_only_the_secret_part_of_a_string(void **state)
{
	static const char *const pairs[][2] = {
		{"a https://u:p@h/x b", "a https://***@h/x b"},
		{"'https://u:p'q@h','a@b'", "'https://***@h','a@b'"},
		{"h/r?token=a&ref=b, c", "h/r?token=***&ref=b, c"},
		{"{\"u\":\"https://h?key=a\",\"v\":1}", "{\"u\":\"https://h?key=***\",\"v\":1}"},
		{"https://h#access_token=a", "https://h#access_token=***"},
		{"https://h?code=Xk3pQ9zLm2Vb7RtY", "https://h?code=***"},
		{"a=1&token=b", "a=1&token=b"},
		{"a: 1\n---\nstringData: b\n---\nc: 2\n", "a: 1\n***\n---\nc: 2\n"},
		{"-----BEGIN EC PRIVATE KEY-----\nab\n-----END EC PRIVATE KEY-----\nc",
		 "-----BEGIN EC PRIVATE KEY-----***-----END EC PRIVATE KEY-----\nc"},
		{"-----BEGIN PGP PRIVATE KEY BLOCK-----\nab",
		 "-----BEGIN PGP PRIVATE KEY BLOCK-----***"},
	};
	struct fixture *f = *state;

	for (size_t i = 0; i < COUNT_OF(pairs); i++)
		assert_str(secret_redact_text(&f->arena, str_from(pairs[i][0]), TEXT_OF_DATA, NULL),
			   pairs[i][1]);
}

static void hides_the_credentials_of_one_url(void **state)
{
	static const char *const pairs[][2] = {
		{"https://u:a b@h/x?y=c d&ref=v", "https://***@h/x?y=***&ref=v"},
		{"https://a,b:1;c@h/x", "https://***@h/x"},
		{"u:p@h:org/repo", "***@h:org/repo"},
		{"git@h:org/repo?ref=a@b", "git@h:org/repo?ref=a@b"},
		{"h/org/repo?x=y", "h/org/repo?x=***"},
		{"ssh://git@h:22/a", "ssh://git@h:22/a"},
	};
	struct fixture *f = *state;

	for (size_t i = 0; i < COUNT_OF(pairs); i++)
		assert_str(url_without_credentials(&f->arena, str_from(pairs[i][0])), pairs[i][1]);
}

static void finds_known_values_of_any_length(void **state)
{
	struct fixture *f = *state;
	struct secret_values values = {&f->arena};
	struct str first = str_format(&f->arena, "%0200d1", 7),
		   last = str_format(&f->arena, "%0200d2", 7);
	const struct str pairs[][2] = {
		{STR("abc"), STR("***")},
		{STR("abcd"), STR("abcd")},
		{STR("-phunter2 hunter22!"), STR("-p*** ***!")},
		{STR("aHVudGVyMg=="), STR("***")},
		{str_concat(&f->arena, last, STR(" a")), STR("*** a")},
		{str_concat(&f->arena, STR("a "), first), STR("a ***")},
	};

	secret_values_add(&values, STR("abc"));
	secret_values_add(&values, STR("hunter2"));
	secret_values_add(&values, STR("hunter22\n"));
	secret_values_add(&values, first);
	secret_values_add(&values, last);
	for (size_t i = 0; i < COUNT_OF(pairs); i++)
		assert_str(secret_redact_text(&f->arena, pairs[i][0], TEXT_OF_DATA, &values),
			   pairs[i][1].ptr);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(quotes_no_line_that_may_hold_a_secret),
		FIXTURE_TEST(quotes_no_file_that_serves_a_secret),
		FIXTURE_TEST(keeps_the_names_in_a_message_about_a_secret),
		FIXTURE_TEST(hides_only_the_secret_part_of_a_string),
		FIXTURE_TEST(hides_the_credentials_of_one_url),
		FIXTURE_TEST(finds_known_values_of_any_length),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
