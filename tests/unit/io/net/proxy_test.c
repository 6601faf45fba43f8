#include "support.h"

#include "io/net/proxy.h"

static void a_proxy_gets_the_scheme_and_port_that_go_assumes(void **state)
{
	struct fixture *f = *state;
	static const char *const cases[][2] = {
		{"proxy", "http://proxy:80"},
		{"proxy:3128", "http://proxy:3128"},
		{"http://proxy:", "http://proxy:80"},
		{"http://user:p:w@[::1]/", "http://user:p:w@[::1]:80/"},
		{"https://proxy", "https://proxy:443"},
		{"socks5://proxy", "socks5h://proxy"},
		{"socks5h://proxy:9", "socks5h://proxy:9"},
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_str(proxy_spelt_for_libcurl(&f->arena, str_from(cases[i][0])), cases[i][1]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(a_proxy_gets_the_scheme_and_port_that_go_assumes),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
