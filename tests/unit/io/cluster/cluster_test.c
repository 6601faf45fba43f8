/* How a kubeconfig becomes a request. Nothing here connects; tests/cli/test_fetch.py does. */
#include "scratch.h"

#include "io/cluster/cluster.h"

#define ONE_CONTEXT "current-context: c\ncontexts: [{name: c, context: {cluster: k, user: u}}]\n"

static bool open_cluster(struct fixture *f, const char *paths, struct cluster *cluster)
{
	struct cluster_options options = {.service_account = STR("account")};

	setenv("KUBECONFIG", paths, 1);
	return cluster_open(&f->arena, &f->diag, &options, cluster);
}

static bool open_entries(struct fixture *f, const char *server, const char *user,
			 struct cluster *cluster)
{
	scratch_write(f, "home/config",
		      str_format(&f->arena,
				 ONE_CONTEXT "clusters: [{name: k, cluster: {%s}}]\n"
					     "users: [{name: u, user: {%s}}]\n",
				 server, user)
			      .ptr);
	return open_cluster(f, "home/config", cluster);
}

static struct str headers_of(struct fixture *f, const char *user)
{
	struct cluster cluster;

	assert_true(open_entries(f, "server: 'https://k.test'", user, &cluster));
	return str_join(&f->arena, &cluster.request.headers, STR("|"));
}

static void lets_the_first_file_win_each_whole_entry(void **state)
{
	struct fixture *f = *state;
	struct cluster cluster;

	scratch_write(f, "a/config", "users: [{name: u, user: {tokenFile: token}}]");
	scratch_write(f, "a/token", "from-a\n");
	scratch_write(
		f, "b/config",
		ONE_CONTEXT
		"users: [{name: u, user: {token: from-b, as: admin}}]\n"
		"clusters: [{name: k, cluster: {server: 'https://k.test/x/', certificate-authority: ca}}]");
	scratch_write(f, "b/ca", "authority");
	scratch_write(f, "last", "current-context: other");
	assert_true(open_cluster(f, "missing::a/config:b/config:last", &cluster));
	assert_str(cluster.request.url, "https://k.test/x");
	assert_str(cluster.request.tls.authority, "authority");
	assert_int_equal(cluster.request.headers.count, 1);
	assert_str(cluster.secret, "from-a");
}

static void chooses_among_credentials(void **state)
{
	struct fixture *f = *state;

	scratch_write(f, "home/token", "fresh");
	assert_str(headers_of(f, "token: stale, tokenFile: token"), "Authorization: Bearer fresh");
	assert_str(headers_of(f, "token: stale, tokenFile: gone"), "Authorization: Bearer stale");
	assert_str(headers_of(f, "token: t, exec: {command: never-run}"),
		   "Authorization: Bearer t");
	assert_str(headers_of(f, "username: a, password: b"), "Authorization: Basic YTpi");
	assert_str(headers_of(f, "auth-provider: {name: oidc, config: {id-token: t}}"),
		   "Authorization: Bearer t");
	assert_str(headers_of(f, "as: a, as-groups: [g]"),
		   "Impersonate-Group: g|Impersonate-User: a");
}

static void sends_no_credentials_in_the_clear(void **state)
{
	struct cluster cluster;

	assert_true(open_entries(*state, "server: 'k.test:8001'", "token: t", &cluster));
	assert_str(cluster.request.url, "http://k.test:8001");
	assert_int_equal(cluster.request.headers.count, 0);
}

static void refuses_entries_that_cannot_work(void **state)
{
	static const char *const cases[][3] = {
		{"certificate-authority: a, certificate-authority-data: YQ==", "",
		 "exclude each other"},
		{"certificate-authority: a, insecure-skip-tls-verify: true", "",
		 "exclude each other"},
		{"certificate-authority-data: '*'", "", "not valid base64"},
		{"certificate-authority: gone", "", "home/gone"},
		{"", "client-certificate-data: YQ==", "no client-key"},
		{"", "token: t, username: u", "exclude each other"},
		{"", "token: \"t\\r\\nX-Other: 1\"", "line break"},
		{"", "tokenFile: gone", "cannot read the tokenFile"},
		{"", "auth-provider: {name: gcp}", "not supported"},
		{"", "exec: {command: a, apiVersion: client.authentication.k8s.io/v1alpha1}",
		 "apiVersion"},
	};
	struct fixture *f = *state;
	struct cluster cluster;

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct str server =
			str_format(&f->arena, "server: 'https://k.test', %s", cases[i][0]);

		assert_false(open_entries(f, server.ptr, cases[i][1], &cluster));
		assert_error(&f->diag, cases[i][2]);
	}
}

static void falls_back_to_the_service_account(void **state)
{
	struct fixture *f = *state;
	struct cluster cluster;

	setenv("KUBERNETES_SERVICE_HOST", "::1", 1);
	setenv("KUBERNETES_SERVICE_PORT", "6443", 1);
	assert_false(open_cluster(f, "missing", &cluster));
	assert_error(&f->diag, "not a pod");

	scratch_write(f, "account/token", "pod");
	scratch_write(f, "account/ca.crt", "authority");
	assert_true(open_cluster(f, "missing", &cluster));
	assert_str(cluster.request.url, "https://[::1]:6443");
	assert_str(cluster.request.tls.authority, "authority");
	assert_str(cluster.secret, "pod");
	assert_str(headers_of(f, "token: own"), "Authorization: Bearer own");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		SCRATCH_TEST(lets_the_first_file_win_each_whole_entry),
		SCRATCH_TEST(chooses_among_credentials),
		SCRATCH_TEST(sends_no_credentials_in_the_clear),
		SCRATCH_TEST(refuses_entries_that_cannot_work),
		SCRATCH_TEST(falls_back_to_the_service_account),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
