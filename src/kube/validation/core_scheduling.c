/* Where a pod may run: node selectors, affinity, spreading and tolerations; and Nodes. */
#include "kube/validation/tables.h"

#define TAINT_EFFECT ONE_OF("NoSchedule PreferNoSchedule NoExecute")

static const struct rule node_requirement[] = {
	{"key", REQUIRED, IS(qualified_name)},
	{"operator", REQUIRED, ONE_OF("In NotIn Exists DoesNotExist Gt Lt")},
	{"values", WHEN("operator=In NotIn Gt Lt"), REQUIRED},
	{"values", WHEN("operator=Gt Lt"), MAX_ITEMS(1)},
	{"values", WHEN("operator=Exists DoesNotExist"), FORBIDDEN},
	{0},
};

static const struct rule node_field_requirement[] = {
	{"key", REQUIRED, ONE_OF("metadata.name")},
	{"operator", REQUIRED, ONE_OF("In NotIn")},
	{"values", REQUIRED, MAX_ITEMS(1)},
	{"values[]", IS(dns_subdomain)},
	{0},
};

static const struct rule node_selector_term[] = {
	{"matchExpressions[]", RULES(node_requirement)},
	{"matchFields[]", RULES(node_field_requirement)},
	{0},
};

const struct rule node_selector[] = {
	{"nodeSelectorTerms", REQUIRED},
	{"nodeSelectorTerms[]", RULES(node_selector_term)},
	{"nodeSelectorTerms[].matchExpressions[].values[]", SINCE(33), IS(label_value)},
	{0},
};

#define WHEN_SCHEDULING "DuringSchedulingIgnoredDuringExecution"

static const struct rule node_affinity[] = {
	{"required" WHEN_SCHEDULING, RULES(node_selector)},
	{"preferred" WHEN_SCHEDULING "[].weight", REQUIRED, RANGE(1, 100)},
	{"preferred" WHEN_SCHEDULING "[].preference", RULES(node_selector_term)},
	{0},
};

static const struct rule pod_affinity_term[] = {
	{"topologyKey", REQUIRED, IS(qualified_name)},
	{"labelSelector", RULES(label_selector)},
	{"namespaceSelector", SINCE(22), RULES(label_selector)},
	{"namespaces[]", IS(dns_label)},
	{"matchLabelKeys mismatchLabelKeys", UNLESS("labelSelector"), FORBIDDEN},
	{"matchLabelKeys[] mismatchLabelKeys[]", IS(qualified_name)},
	{0},
};

static const struct rule pod_affinity[] = {
	{"required" WHEN_SCHEDULING "[]", RULES(pod_affinity_term)},
	{"preferred" WHEN_SCHEDULING "[].weight", REQUIRED, RANGE(1, 100)},
	{"preferred" WHEN_SCHEDULING "[].podAffinityTerm", REQUIRED, RULES(pod_affinity_term)},
	{0},
};

static const struct rule spread_constraint[] = {
	{"maxSkew", REQUIRED, AT_LEAST(1)},
	{"topologyKey", REQUIRED},
	{"whenUnsatisfiable", REQUIRED, ONE_OF("DoNotSchedule ScheduleAnyway")},
	{"minDomains", AT_LEAST(1)},
	{"minDomains", WHEN("whenUnsatisfiable=ScheduleAnyway"), FORBIDDEN},
	{"nodeAffinityPolicy nodeTaintsPolicy", NOT_EMPTY, ONE_OF("Honor Ignore")},
	{"labelSelector", SINCE(27), RULES(label_selector)},
	{"matchLabelKeys", UNLESS("labelSelector"), FORBIDDEN},
	{"matchLabelKeys[]", IS(qualified_name)},
	{0},
};

static const struct rule comparing_toleration[] = {
	{"operator", ONE_OF("Equal Exists"), GATE("TaintTolerationComparisonOperators")},
	{0},
};

const struct rule toleration[] = {
	{"key", IS(qualified_name)},
	{SELF, WHEN("operator=Lt Gt"), RULES(comparing_toleration)},
	{"operator", ONE_OF("Equal Exists")},
	{"key", UNLESS("operator=Exists"), REQUIRED,
	 HINT("name the taint, or tolerate all with `operator: Exists`")},
	{"value", WHEN("operator=Exists"), FORBIDDEN},
	{"value", IS(label_value)},
	{"effect", TAINT_EFFECT},
	{"tolerationSeconds", UNLESS("effect=NoExecute"), FORBIDDEN},
	{0},
};

const struct rule pod_scheduling[] = {
	{"nodeName priorityClassName", IS(dns_subdomain)},
	{"preemptionPolicy", NOT_EMPTY, ONE_OF("PreemptLowerPriority Never")},
	{"nodeSelector", RULES(label_set)},
	{"affinity.nodeAffinity", RULES(node_affinity)},
	{"affinity.podAffinity affinity.podAntiAffinity", RULES(pod_affinity)},
	{"topologySpreadConstraints[]", RULES(spread_constraint),
	 UNIQUE_BY("topologyKey whenUnsatisfiable")},
	{"tolerations[]", RULES(toleration)},
	{"schedulingGates[].name", REQUIRED, IS(qualified_name), UNIQUE},
	{0},
};

static const struct rule taint[] = {
	{"key", REQUIRED, IS(qualified_name)},
	{"value", IS(label_value)},
	{"effect", REQUIRED, TAINT_EFFECT},
	{0},
};

const struct rule node_rules[] = {
	{"spec.taints[]", RULES(taint), UNIQUE_BY("key effect")},
	{"spec.podCIDR", IS(cidr_range)},
	{0},
};
