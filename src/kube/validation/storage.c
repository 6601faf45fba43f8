/* The group `storage.k8s.io`: classes and CSI drivers. */
#include "kube/validation/tables.h"

static bool is_not_empty(struct str text)
{
	return text.len > 0;
}

static const struct text_format parameter_name = {"a name", "name the parameter", is_not_empty};

static const struct rule topology_requirement[] = {
	{"key", REQUIRED, IS(qualified_name)},
	{"values", REQUIRED},
	{"values[]", UNIQUE},
	{0},
};

static const struct rule topology_term[] = {
	{"matchLabelExpressions", REQUIRED},
	{"matchLabelExpressions[]", RULES(topology_requirement), UNIQUE_BY("key")},
	{0},
};

const struct rule storage_class_rules[] = {
	{"provisioner", REQUIRED, IS(any_case_qualified_name)},
	{"parameters", MAX_ITEMS(512), KEYS(parameter_name)},
	{"reclaimPolicy", ONE_OF("Delete Retain")},
	{"volumeBindingMode", NOT_EMPTY, ONE_OF("Immediate WaitForFirstConsumer")},
	{"allowedTopologies[]", RULES(topology_term)},
	{0},
};

const struct rule attributes_class_rules[] = {
	{"driverName", REQUIRED, IS(any_case_qualified_name)},
	{"parameters", REQUIRED, NOT_EMPTY, MAX_ITEMS(512), KEYS(parameter_name)},
	{0},
};

const struct rule csi_driver_rules[] = {
	{"spec.fsGroupPolicy", NOT_EMPTY, ONE_OF("ReadWriteOnceWithFSType File None")},
	{"spec.volumeLifecycleModes[]", ONE_OF("Persistent Ephemeral")},
	{"spec.tokenRequests[].audience", UNIQUE},
	{"spec.tokenRequests[].expirationSeconds", RANGE(600, 1LL << 32)},
	{0},
};
