#include "changes.h"

#define RBAC(kind, name, rest) OBJECT("rbac.authorization.k8s.io/v1", kind, name, rest)
#define ROLE(rules) RBAC("Role", "r", "rules: [" rules "]")
#define RULE(resources, verbs) "{apiGroups: [''], resources: [" resources "], verbs: [" verbs "]},"
#define NAMED(name) "{apiGroups: [''], resources: [pods], verbs: [get], resourceNames: [" name "]}"
#define URL(url) "{nonResourceURLs: ['" url "'], verbs: [get]}"
#define BINDING(subjects)                         \
	RBAC("RoleBinding", "b, namespace: shop", \
	     "roleRef: {kind: Role, name: r}, subjects: [" subjects "]")

static void wider_rules_are_listed(void **state)
{
	struct fixture *f = *state;

	assert_judged(ROLE(RULE("pods", "get")), ROLE(RULE("pods, secrets", "get, list")),
		      "Role r now also allows get/list on `secrets`, list on `pods`\n");
	assert_judged(ROLE(RULE("pods", "get")), ROLE(RULE("pods", "'*'")),
		      "Role r now also allows every verb on `pods`\n");
	assert_judged(ROLE(NAMED("a")), ROLE(NAMED("")), "Role r now also allows get on `pods`\n");
	assert_judged(ROLE(RULE("'*'", "get")), ROLE(URL("/metrics")),
		      "Role r now also allows get on `/metrics`\n");
	assert_judged("", ROLE(NAMED("a")), "Role r is new, and allows get on `pods` named a\n");
}

static void narrower_or_regrouped_rules_are_not(void **state)
{
	struct fixture *f = *state;

	assert_judged(ROLE(RULE("pods, nodes", "get, list")),
		      ROLE(RULE("nodes", "list") RULE("pods", "list, get")), "");
	assert_judged(ROLE(RULE("'*'", "'*'")), ROLE(RULE("secrets", "get") NAMED("a")), "");
	assert_judged(ROLE(RULE("'*/scale'", "get")), ROLE(RULE("widgets/scale", "get")), "");
	assert_judged(ROLE(URL("/logs/*")), ROLE(URL("/logs/a")), "");
}

static void a_vast_role_is_not_expanded(void **state)
{
	struct fixture *f = *state;
	struct buf words = {0};

	for (int i = 0; i < 1000; i++)
		buf_printf(&words, "w%d,", i);

	const char *list = buf_finish(&words, &f->arena).ptr;

	assert_judged("",
		      str_format(&f->arena, ROLE("{apiGroups: [%s], resources: [%s], verbs: [%s]}"),
				 list, list, list)
			      .ptr,
		      "Role r is new, and allows more than kustc can compare\n");
}

static void new_subjects_are_listed(void **state)
{
	struct fixture *f = *state;

	assert_judged(
		BINDING("{kind: ServiceAccount, name: a}"),
		BINDING("{kind: Group, name: devs}, {kind: ServiceAccount, name: a, namespace: shop}"),
		"RoleBinding shop/b now gives Role `r` to Group `devs`\n");
	assert_judged("", BINDING("{kind: ServiceAccount, name: a}"),
		      "RoleBinding shop/b is new, and gives Role `r` to ServiceAccount `shop/a`\n");
	assert_judged(BINDING("{kind: User, name: a}, {kind: User, name: b}"),
		      BINDING("{kind: User, name: b}"), "");
}

#define GATHERER                   \
	RBAC("ClusterRole", "all", \
	     "aggregationRule: {clusterRoleSelectors: [{matchLabels: {team: a}}]}")

static void aggregation_is_listed(void **state)
{
	struct fixture *f = *state;

	assert_judged(
		GATHERER RBAC("ClusterRole", "c", ""),
		GATHERER RBAC(
			"ClusterRole",
			"c, labels: {app: x, team: a, rbac.authorization.k8s.io/aggregate-to-view: 'true'}",
			""),
		"ClusterRole c now adds its rules to other roles, by the label `rbac.authorization.k8s.io/aggregate-to-view`, `team`\n");
	assert_judged(RBAC("ClusterRole", "all", ""), GATHERER,
		      "ClusterRole all now takes rules from other roles, by a new selector\n");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		FIXTURE_TEST(wider_rules_are_listed),
		FIXTURE_TEST(narrower_or_regrouped_rules_are_not),
		FIXTURE_TEST(a_vast_role_is_not_expanded),
		FIXTURE_TEST(new_subjects_are_listed),
		FIXTURE_TEST(aggregation_is_listed),
	};

	return cmocka_run_group_tests(tests, store_setup, store_teardown);
}
