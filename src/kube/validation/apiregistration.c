/* The group `apiregistration.k8s.io`: APIServices. */
#include "kube/validation/tables.h"

static void check_api_service_name(struct validator *validator, const struct route *api_service)
{
	const struct route *name = select_one(validator, api_service, "metadata.name");
	const struct route *group = select_one(validator, api_service, "spec.group");

	if (route_is_set(group))
		check_joined_name(validator, name,
				  select_one(validator, api_service, "spec.version"), group);
	else if (name && !str_ends_with(route_text(name), STR(".")))
		refuse(validator, name, NULL, "add `group` to `spec`",
		       "names a group that `spec` does not");
}

static const struct rule api_service_spec[] = {
	{"version", REQUIRED, IS(dns_1035_label)},
	{"group", IS(dns_subdomain)},
	{"groupPriorityMinimum", REQUIRED, RANGE(1, 20000)},
	{"versionPriority", REQUIRED, RANGE(1, 1000)},
	{"service.name service.namespace", REQUIRED},
	{"service.port", PORT_NUMBER},
	{"caBundle insecureSkipTLSVerify", UNLESS("service"), FORBIDDEN, ZERO_IS_ABSENT},
	{SELF, AT_MOST_ONE("caBundle insecureSkipTLSVerify"), ZERO_IS_ABSENT},
	{0},
};

const struct rule api_service_rules[] = {
	{"spec", REQUIRED, RULES(api_service_spec)},
	{SELF, CHECK(check_api_service_name)},
	{0},
};
