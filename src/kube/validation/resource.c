/* The group `resource.k8s.io`: classes of devices, and claims for them. */
#include "kube/validation/tables.h"

static const struct rule selectors_and_config[] = {
	{"selectors config", MAX_ITEMS(32)},
	{"selectors[].cel", REQUIRED},
	{"selectors[].cel.expression", REQUIRED, CHECK(check_cel_syntax)},
	{"config[].opaque", REQUIRED},
	{"config[].opaque.driver", REQUIRED, IS(csi_driver_name)},
	{0},
};

const struct rule device_class_rules[] = {
	{"spec", RULES(selectors_and_config)},
	{0},
};

static const struct rule exact_request[] = {
	{"deviceClassName", REQUIRED, IS(dns_subdomain)},
	{"allocationMode", ONE_OF("ExactCount All")},
	{"count", ZERO_IS_ABSENT, AT_LEAST(1)},
	{"count", WHEN("allocationMode=All"), FORBIDDEN, ZERO_IS_ABSENT},
	{SELF, RULES(selectors_and_config)},
	{0},
};

static const struct rule device_request[] = {
	{"name firstAvailable[].name", REQUIRED, IS(dns_label)},
	{SELF, EXACTLY_ONE("exactly firstAvailable")},
	{"exactly", RULES(exact_request)},
	{"firstAvailable", MAX_ITEMS(8)},
	{"firstAvailable[]", RULES(exact_request), UNIQUE_BY("name")},
	{0},
};

static const struct rule device_claim[] = {
	{"requests constraints", MAX_ITEMS(32)},
	{"requests[]", RULES(device_request), UNIQUE_BY("name")},
	{"constraints[]", EXACTLY_ONE("matchAttribute distinctAttribute")},
	{SELF, RULES(selectors_and_config)},
	{0},
};

const struct rule device_claim_rules[] = {
	{"spec.devices", RULES(device_claim)},
	{0},
};

const struct rule device_claim_template_rules[] = {
	{"spec.metadata", RULES(template_meta)},
	{"spec.spec.devices", RULES(device_claim)},
	{0},
};
