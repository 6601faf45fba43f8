#include "support.h"

#include "io/git/git_url.h"
#include "io/net/proxy.h"
#include "io/net/timeout.h"

static struct git_url parse(struct fixture *f, const char *text)
{
	struct git_url url;

	assert_true(git_url_parse(&f->arena, str_from(text), &url));
	return url;
}

static void splits_a_git_url_into_repository_and_folder(void **state)
{
	static const char *const cases[][3] = {
		{"https://host.test/o/r/a/b", "https://host.test/o/r", "a/b"},
		{"https://host.test/g/o/r//a", "https://host.test/g/o/r", "a"},
		{"https://host.test/g/o/r.git/a", "https://host.test/g/o/r.git", "a"},
		{"https://host.test/o/p/_git/r/a", "https://host.test/o/p/_git/r", "a"},
		{"HTTPS://u:p@host.test:8443/o/r", "https://u:p@host.test:8443/o/r", ""},
		{"GitHub.com/o/r/a", "https://github.com/o/r", "a"},
		{"github.com:o/r", "https://github.com/o/r", ""},
		{"ssh://git@github.com/o/r", "git@github.com:o/r", ""},
		{"git@host.test:o/r.git//a", "git@host.test:o/r.git", "a"},
		{"ssh://git@host.test:22/o/r/a", "ssh://git@host.test:22/o/r", "a"},
		{"git::https://host.test/o/r", "https://host.test/o/r", ""},
		{"file:///srv/a/b/c", "file:///srv/a/b/c", ""},
		{"file:///srv/r//a?ref=x/y", "file:///srv/r", "a"},
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct git_url url = parse(*state, cases[i][0]);

		assert_str(url.clone_spec, cases[i][1]);
		assert_str(url.path, cases[i][2]);
	}
}

static void takes_other_text_for_a_local_path(void **state)
{
	static const char *const texts[] = {
		"",
		"base",
		"../a/b",
		"/srv/r.git",
		"host.test/o/r",
		"@a/b/c",
		"a.b@c/d/e",
		"https://",

		"https://host.test/one",
		"ftp://host.test/o/r",
		"github.com/o/r//../up",
	};
	struct fixture *f = *state;
	struct git_url url;

	for (size_t i = 0; i < COUNT_OF(texts); i++)
		assert_false(git_url_parse(&f->arena, str_from(texts[i]), &url));
}

static void reads_the_query(void **state)
{
	struct git_url url =
		parse(*state, "github.com/o/r?version=a&ref=b%2Fc&ref=d&timeout=1m1s&submodules=0");

	assert_str(url.ref, "b/c");
	assert_int_equal(url.timeout_ms, 61000);
	assert_false(url.submodules || git_url_is_pinned(&url));

	url = parse(*state, "github.com/o/r?version=a&timeout=soon&submodules=no");
	assert_str(url.ref, "a");
	assert_int_equal(url.timeout_ms, 27000);
	assert_true(url.submodules);

	assert_str(parse(*state, "github.com/o/r?ref=a&x=%zz").ref, "");
	url = parse(*state, "github.com/o/r?ref=0123456789abcdef0123456789abcdef01234567");
	assert_true(git_url_is_pinned(&url));
}

static void reads_timeouts(void **state)
{
	int64_t ms;

	(void)state;
	assert_true(timeout_parse(STR("30"), &ms) && ms == 30000);
	assert_true(timeout_parse(STR("1h1.5s20ms"), &ms) && ms == 3601520);
	assert_true(timeout_parse(STR("1us"), &ms) && ms == 1);
	assert_true(timeout_parse(STR("0"), &ms) && ms == 0);
	assert_false(timeout_parse(STR(""), &ms) || timeout_parse(STR("-1"), &ms) ||
		     timeout_parse(STR("1.5"), &ms) || timeout_parse(STR("s"), &ms) ||
		     timeout_parse(STR("99999999999h"), &ms));
}

static void hides_credentials(void **state)
{
	struct fixture *f = *state;

	assert_str(url_redacted(&f->arena, STR("https://u:p@ss@h.test/a@b")),
		   "https://***@h.test/a@b");
	assert_str(url_redacted(&f->arena, STR("https://token@h.test")), "https://***@h.test");
	assert_str(url_redacted(&f->arena, STR("git::http://a@h.test")), "git::http://***@h.test");
	assert_str(url_redacted(&f->arena, STR("git@h.test:o/r")), "git@h.test:o/r");
}

static bool bypassed(struct fixture *f, const char *text, const char *no_proxy)
{
	struct url url = url_split(str_from(text));

	return proxy_is_bypassed(&f->arena, &url, str_from(no_proxy));
}

static void bypasses_a_proxy_as_go_does(void **state)
{
	assert_true(bypassed(*state, "http://localhost:8", ""));
	assert_true(bypassed(*state, "http://127.9.9.9", ""));
	assert_true(bypassed(*state, "http://[::1]:8", ""));
	assert_true(bypassed(*state, "http://a.test", "*"));
	assert_true(bypassed(*state, "http://b.A.test", "x.test, a.TEST"));
	assert_true(bypassed(*state, "http://b.a.test", "*.a.test"));
	assert_true(bypassed(*state, "https://a.test", "a.test:443"));
	assert_true(bypassed(*state, "https://192.0.2.127", "192.0.2.0/25"));
	assert_true(bypassed(*state, "https://[2001:db8::1]", "[2001:db8:0::1]:443"));
	assert_false(bypassed(*state, "http://a.test", ""));
	assert_false(bypassed(*state, "http://ba.test", "a.test"));
	assert_false(bypassed(*state, "http://a.test", ".a.test"));
	assert_false(bypassed(*state, "http://a.test", "a.test:443"));
	assert_false(bypassed(*state, "https://192.0.2.128", "192.0.2.0/25"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(splits_a_git_url_into_repository_and_folder),
		FIXTURE_TEST(takes_other_text_for_a_local_path),
		FIXTURE_TEST(reads_the_query),
		FIXTURE_TEST(reads_timeouts),
		FIXTURE_TEST(hides_credentials),
		FIXTURE_TEST(bypasses_a_proxy_as_go_does),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
