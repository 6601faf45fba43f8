/* The group `autoscaling`: HorizontalPodAutoscalers. */
#include "kube/rules/quantities.h"
#include "kube/validation/tables.h"

static const struct rule object_reference[] = {
	{"kind name", REQUIRED, IS(path_segment)},
	{0},
};

static void check_replica_range(struct validator *validator, const struct route *spec)
{
	const struct route *min = select_one(validator, spec, "minReplicas");
	const struct route *max = select_one(validator, spec, "maxReplicas");
	int64_t least, most;

	if (route_integer(min, &least) && route_integer(max, &most) && least > most)
		refuse(validator, min, max, "lower it, or raise `maxReplicas`",
		       "is more than `maxReplicas`");
}

static bool has_group(struct str text)
{
	return !str_starts_with(text, STR("/")) && str_has_char(text, '/') &&
	       str_find_char(text, '/') == str_find_last_char(text, '/');
}

static const struct text_format grouped_api_version = {
	"an API version with a group",
	"write it as `apps/v1`",
	has_group,
};

static const struct rule scale_target[] = {
	{SELF, RULES(object_reference)},
	{"apiVersion", SINCE(34), UNLESS("kind=ReplicationController"), REQUIRED,
	 IS(grouped_api_version)},
	{0},
};

static const struct rule autoscaler_spec[] = {
	{"scaleTargetRef", REQUIRED, RULES(scale_target)},
	{"minReplicas", ZERO_IS_ABSENT, AT_LEAST(1)},
	{"minReplicas", AT_LEAST(1), GATE("HPAScaleToZero")},
	{"maxReplicas", REQUIRED, AT_LEAST(1)},
	{SELF, CHECK(check_replica_range)},
	{0},
};

const struct rule autoscaler_v1_rules[] = {
	{"spec", REQUIRED, RULES(autoscaler_spec)},
	{"spec.targetCPUUtilizationPercentage", AT_LEAST(1)},
	{0},
};

static const struct rule metric_target[] = {
	{"type", REQUIRED, ONE_OF("Utilization Value AverageValue")},
	{"value averageValue", CHECK(check_positive)},
	{"averageUtilization", AT_LEAST(1)},
	{0},
};

static const struct rule metric[] = {
	{"type", REQUIRED, ONE_OF("Resource ContainerResource Pods Object External")},
	{SELF, AT_MOST_ONE("resource containerResource pods object external")},
	{"resource", WHEN("type=Resource"), REQUIRED},
	{"containerResource", WHEN("type=ContainerResource"), REQUIRED},
	{"pods", WHEN("type=Pods"), REQUIRED},
	{"object", WHEN("type=Object"), REQUIRED},
	{"external", WHEN("type=External"), REQUIRED},
	{"*.target", RULES(metric_target)},
	{"*.metric.name", REQUIRED, IS(path_segment)},

	{"resource.name", REQUIRED},
	{"containerResource.name", REQUIRED, IS(container_resource_name)},
	{"containerResource.container", REQUIRED, IS(dns_label)},
	{"resource.target containerResource.target",
	 EXACTLY_ONE("averageUtilization averageValue")},
	{"pods.target.averageValue", REQUIRED},
	{"object.describedObject", RULES(object_reference)},
	{"object.describedObject.apiVersion", SINCE(34), IS(group_version)},
	{"object.target", AT_LEAST_ONE("value averageValue")},
	{"external.target", EXACTLY_ONE("value averageValue")},
	{0},
};

/* Only a list of policies that is absent gets the default ones. */
static const struct rule scaling_rules[] = {
	{"stabilizationWindowSeconds", RANGE(0, 3600)},
	{"selectPolicy", NOT_EMPTY, ONE_OF("Max Min Disabled")},
	{"policies", NOT_EMPTY},
	{"policies[].type", REQUIRED, ONE_OF("Pods Percent")},
	{"policies[].value", REQUIRED, AT_LEAST(1)},
	{"policies[].periodSeconds", REQUIRED, RANGE(1, 1800)},
	{0},
};

const struct rule autoscaler_v2_rules[] = {
	{"spec", REQUIRED, RULES(autoscaler_spec)},
	{"spec.metrics[]", RULES(metric)},
	{"spec.behavior.scaleUp spec.behavior.scaleDown", RULES(scaling_rules)},
	{0},
};
