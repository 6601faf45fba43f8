/* The group `flowcontrol.apiserver.k8s.io`: FlowSchemas and their priority levels. */
#include "kube/validation/tables.h"

static bool is_account_or_wildcard(struct str text)
{
	return str_is(text, "*") || dns_subdomain.matches(text);
}

static const struct text_format account_or_wildcard = {
	"the name of a ServiceAccount",
	"use a lower-case DNS name, or `*`",
	is_account_or_wildcard,
};

static bool is_namespace_or_wildcard(struct str text)
{
	return str_is(text, "*") || dns_label.matches(text);
}

static const struct text_format namespace_or_wildcard = {
	"the name of a namespace",
	"use a DNS label, or `*`",
	is_namespace_or_wildcard,
};

static bool is_url_pattern(struct str text)
{
	if (str_is(text, "*"))
		return true;
	if (str_ends_with(text, STR("/*")))
		text.len--;
	return str_starts_with(text, STR("/")) && !str_has_char(text, '*') &&
	       !str_has_char(text, ' ') && !str_contains(text, STR("//"));
}

static const struct text_format url_pattern = {
	"a pattern of paths",
	"start it with `/`, and use `*` only as its whole last part",
	is_url_pattern,
};

static const struct rule flow_subject[] = {
	{"kind", REQUIRED, ONE_OF("User Group ServiceAccount")},
	{"user", WHEN("kind=User"), REQUIRED},
	{"group", WHEN("kind=Group"), REQUIRED},
	{"serviceAccount", WHEN("kind=ServiceAccount"), REQUIRED},
	{SELF, AT_MOST_ONE("user group serviceAccount")},
	{"*.name", REQUIRED},
	{"serviceAccount.name", IS(account_or_wildcard)},
	{"serviceAccount.namespace", REQUIRED, IS(dns_label)},
	{0},
};

#define VERB ONE_OF("get list watch create update patch delete deletecollection proxy *")

static const struct rule flow_resource_rule[] = {
	{"verbs apiGroups resources", REQUIRED, CHECK(check_lone_wildcard)},
	{"verbs[]", VERB},
	{"namespaces", UNLESS("clusterScope=true"), REQUIRED},
	{"namespaces", CHECK(check_lone_wildcard)},
	{"namespaces[]", IS(namespace_or_wildcard)},
	{0},
};

static const struct rule flow_rule[] = {
	{"subjects", REQUIRED},
	{"subjects[]", RULES(flow_subject)},
	{SELF, AT_LEAST_ONE("resourceRules nonResourceRules")},
	{"resourceRules[]", RULES(flow_resource_rule)},
	{"nonResourceRules[].verbs nonResourceRules[].nonResourceURLs", REQUIRED,
	 CHECK(check_lone_wildcard)},
	{"nonResourceRules[].verbs[]", VERB},
	{"nonResourceRules[].nonResourceURLs[]", IS(url_pattern)},
	{0},
};

const struct rule flow_schema_rules[] = {
	{"spec", REQUIRED},
	{"spec.matchingPrecedence", ZERO_IS_ABSENT, RANGE(1, 10000)},
	{"spec.distinguisherMethod.type", REQUIRED, ONE_OF("ByUser ByNamespace")},
	{"spec.priorityLevelConfiguration.name", REQUIRED, IS(dns_subdomain)},
	{"spec.rules[]", RULES(flow_rule)},
	{0},
};

static void check_hand_size(struct validator *validator, const struct route *queuing)
{
	const struct route *hand = select_one(validator, queuing, "handSize");
	const struct route *queues = select_one(validator, queuing, "queues");
	int64_t size, count;

	if (route_integer(hand, &size) && route_integer(queues, &count) && count && size > count)
		refuse(validator, hand, queues, "lower it", "is more than `queues`");
}

static const struct rule limit_response[] = {
	{"type", REQUIRED, ONE_OF("Queue Reject")},
	{"queuing", WHEN("type=Queue"), REQUIRED},
	{"queuing", WHEN("type=Reject"), FORBIDDEN},
	{"queuing.queues", RANGE(0, 10000000)},
	{"queuing.handSize queuing.queueLengthLimit", AT_LEAST(0)},
	{"queuing", CHECK(check_hand_size)},
	{0},
};

static const struct rule priority_level_spec[] = {
	{"type", REQUIRED, ONE_OF("Limited Exempt")},
	{"limited", WHEN("type=Limited"), REQUIRED},
	{SELF, AT_MOST_ONE("limited exempt")},
	{"*.lendablePercent", RANGE(0, 100)},
	{"*.nominalConcurrencyShares *.assuredConcurrencyShares *.borrowingLimitPercent",
	 AT_LEAST(0)},
	{"limited.limitResponse", REQUIRED, RULES(limit_response)},
	{0},
};

const struct rule priority_level_rules[] = {
	{"spec", REQUIRED, RULES(priority_level_spec)},
	{"spec.type", UNLESS("metadata.name=exempt"), ONE_OF("Limited")},
	{0},
};
