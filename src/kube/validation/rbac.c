/* The group `rbac.authorization.k8s.io`: roles and their bindings. */
#include "kube/validation/tables.h"

#define RBAC_GROUP ONE_OF("rbac.authorization.k8s.io")

static const struct rule policy_rule[] = {
	{"verbs", REQUIRED},
	{"apiGroups", UNLESS("nonResourceURLs"), REQUIRED,
	 HINT("name the groups; the core group is \"\"")},
	{"resources", UNLESS("nonResourceURLs"), REQUIRED},
	{"apiGroups resources resourceNames", WHEN("nonResourceURLs"), FORBIDDEN,
	 HINT("give the URLs a rule of their own")},
	{0},
};

const struct rule role_rules[] = {
	{"rules[].nonResourceURLs", FORBIDDEN, HINT("move the rule to a ClusterRole")},
	{"rules[]", RULES(policy_rule)},
	{0},
};

const struct rule cluster_role_rules[] = {
	{"rules[]", RULES(policy_rule)},
	{"aggregationRule.clusterRoleSelectors", REQUIRED},
	{"aggregationRule.clusterRoleSelectors[]", RULES(label_selector)},
	{0},
};

static const struct rule subject[] = {
	{"kind", REQUIRED, ONE_OF("ServiceAccount User Group")},
	{"name", REQUIRED},
	{"name", WHEN("kind=ServiceAccount"), IS(dns_subdomain)},
	{"apiGroup", WHEN("kind=ServiceAccount"), FORBIDDEN},
	{"apiGroup", WHEN("kind=User Group"), RBAC_GROUP},
	{0},
};

static const struct rule binding[] = {
	{"roleRef.apiGroup", RBAC_GROUP},
	{"roleRef.name", REQUIRED, IS(path_segment)},
	{"subjects[]", RULES(subject)},
	{0},
};

const struct rule role_binding_rules[] = {
	{"roleRef.kind", REQUIRED, ONE_OF("Role ClusterRole")},
	{SELF, RULES(binding)},
	{0},
};

static const struct rule cluster_subject[] = {
	{"namespace", WHEN("kind=ServiceAccount"), REQUIRED},
	{0},
};

const struct rule cluster_role_binding_rules[] = {
	{"roleRef.kind", REQUIRED, ONE_OF("ClusterRole")},
	{SELF, RULES(binding)},
	{"subjects[]", RULES(cluster_subject)},
	{0},
};
