/* The group `scheduling.k8s.io`: PriorityClasses. */
#include "kube/validation/tables.h"

#define SYSTEM_CLASSES "system-cluster-critical system-node-critical"

static bool is_free_class_name(struct str name)
{
	return !str_starts_with(name, STR("system-")) || is_among_words(name, SYSTEM_CLASSES);
}

static const struct text_format class_name = {
	"free for a class of your own",
	"do not start it with `system-`",
	is_free_class_name,
};

const struct rule priority_class_rules[] = {
	{"metadata.name", IS(class_name)},
	{"value", UNLESS("metadata.name=" SYSTEM_CLASSES), RANGE(INT32_MIN, 1000000000)},
	{"preemptionPolicy", NOT_EMPTY, ONE_OF("PreemptLowerPriority Never")},
	{0},
};
