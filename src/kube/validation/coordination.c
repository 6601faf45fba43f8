/* The group `coordination.k8s.io`: Leases. */
#include "kube/validation/tables.h"

const struct rule lease_rules[] = {
	{"spec.leaseDurationSeconds", AT_LEAST(1)},
	{"spec.leaseTransitions", AT_LEAST(0)},
	{0},
};
