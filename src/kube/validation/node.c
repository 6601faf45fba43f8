/* The group `node.k8s.io`: RuntimeClasses. */
#include "kube/validation/tables.h"

const struct rule runtime_class_rules[] = {
	{"handler", REQUIRED, IS(dns_label)},
	{"overhead.podFixed", RULES(container_resource_list)},
	{"scheduling.nodeSelector", RULES(label_set)},
	{"scheduling.tolerations[]", RULES(toleration), UNIQUE_BY("key operator value effect")},
	{0},
};
