/* The group `policy`: PodDisruptionBudgets. */
#include "kube/rules/quantities.h"
#include "kube/validation/tables.h"

const struct rule disruption_budget_rules[] = {
	{"spec.minAvailable spec.maxUnavailable", NOT_EMPTY, AT_LEAST(0), IS(percentage_up_to_100)},
	{"spec", AT_MOST_ONE("minAvailable maxUnavailable")},
	{"spec.selector", RULES(label_selector)},
	{"spec.unhealthyPodEvictionPolicy", NOT_EMPTY, ONE_OF("IfHealthyBudget AlwaysAllow")},
	{0},
};
