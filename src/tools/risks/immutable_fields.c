#include "tools/risks/immutable_fields.h"

#include "tools/risks/placeholders.h"

static bool is(const struct node *node, const char *text)
{
	return str_is(node_text(node), text);
}

static bool may_be(const struct node *node, const char *text)
{
	return is(node, text) || is_unknown(node);
}

bool was_immutable(struct arena *arena, const struct twin *root)
{
	return is(twin_at(arena, root, "immutable")->before, "true");
}

static bool has_cluster_ip(struct arena *arena, const struct twin *root)
{
	const struct twin *type = twin_at(arena, root, "spec.type");

	return !may_be(type->before, "ExternalName") && !may_be(type->after, "ExternalName");
}

/* Any other address that is written out may be the one that the server chose. */
static bool becomes_headless(struct arena *arena, const struct twin *root)
{
	const struct twin *address = twin_at(arena, root, "spec.clusterIP");

	return has_cluster_ip(arena, root) && is(address->after, "None") && !address->before;
}

static bool stays_load_balancer(struct arena *arena, const struct twin *root)
{
	const struct twin *type = twin_at(arena, root, "spec.type");

	return is(type->before, "LoadBalancer") && is(type->after, "LoadBalancer");
}

static bool was_suspended(struct arena *arena, const struct twin *root)
{
	return may_be(twin_at(arena, root, "spec.suspend")->before, "true");
}

static bool was_running(struct arena *arena, const struct twin *root)
{
	return !was_suspended(arena, root);
}

/* An indexed Job may change its completions along with its parallelism. */
static bool has_fixed_completions(struct arena *arena, const struct twin *root)
{
	const struct twin *completions = twin_at(arena, root, "spec.completions");
	const struct twin *parallelism = twin_at(arena, root, "spec.parallelism");

	if (may_be(twin_at(arena, root, "spec.completionMode")->after, "Indexed"))
		return !is_unknown(parallelism->after) &&
		       !str_eq(node_text(completions->after),
			       str_or(node_text(parallelism->after), STR("1")));

	/* Without either field, a server sets both to 1. */
	return !(!completions->before && !parallelism->before && is(completions->after, "1")) &&
	       !(!completions->after && !parallelism->after && is(completions->before, "1"));
}

static bool was_gated(struct arena *arena, const struct twin *root)
{
	return twin_at(arena, root, "spec.schedulingGates")->before != NULL;
}

static bool was_not_gated(struct arena *arena, const struct twin *root)
{
	return !was_gated(arena, root);
}

static const char *const job_scheduling[] = {
	"metadata.labels",
	"metadata.annotations",
	"affinity.nodeAffinity",
	"spec.nodeSelector",
	"spec.tolerations",
	"spec.schedulingGates",
	NULL,
};

static const char *const pod_changes[] = {
	"containers.image",
	"initContainers.image",

	/* These have rows of their own. */
	"affinity.nodeAffinity",
	"spec.activeDeadlineSeconds",
	"spec.nodeName",
	"spec.nodeSelector",
	"spec.schedulingGates",
	"spec.serviceAccount",
	"spec.serviceAccountName",
	"spec.tolerations",

	/* A server fills these in, so one that is written out may be what the Pod has. */
	"ports.hostPort",
	"spec.enableServiceLinks",
	"spec.preemptionPolicy",
	"spec.priority",
	NULL,
};

static const char *const volume_changes[] = {
	"spec.accessModes",
	"spec.capacity",
	"spec.claimRef",
	"spec.mountOptions",
	"spec.nodeAffinity",
	"spec.persistentVolumeReclaimPolicy",
	"spec.storageClassName",
	"spec.volumeAttributesClassName",
	"csi.controllerExpandSecretRef",
	NULL,
};

static const char *const expiry[] = {"tolerations.tolerationSeconds", NULL};

#define RBAC "rbac.authorization.k8s.io"
#define STORAGE "storage.k8s.io"
#define CRD "apiextensions.k8s.io", "CustomResourceDefinition"

const struct immutable_field immutable_fields[] = {
	/* Only the versions that are no longer served let a selector be left out. */
	{"apps", "Deployment", "spec.selector", FIXED_ONCE_SET},
	{"apps", "ReplicaSet", "spec.selector", FIXED_ONCE_SET},
	{"apps", "DaemonSet", "spec.selector", FIXED_ONCE_SET},
	{"apps", "StatefulSet", "spec.selector", FIXED_ONCE_SET},
	{"apps", "StatefulSet", "spec.serviceName"},
	{"apps", "StatefulSet", "spec.podManagementPolicy"},
	{"apps", "StatefulSet", "spec.volumeClaimTemplates"},
	{"apps", "ControllerRevision", "data"},

	{"batch", "Job", "spec.template", FIXED, was_running},
	{"batch", "Job", "spec.template", FIXED, was_suspended, job_scheduling},
	{"batch", "Job", "spec.selector", FIXED_WHILE_WRITTEN},
	{"batch", "Job", "spec.completions", FIXED, has_fixed_completions},
	{"batch", "Job", "spec.completionMode"},
	{"batch", "Job", "spec.backoffLimitPerIndex"},
	{"batch", "Job", "spec.podFailurePolicy"},
	{"batch", "Job", "spec.successPolicy"},
	{"batch", "Job", "spec.managedBy"},

	{"", "Pod", "spec", FIXED, NULL, pod_changes},
	{"", "Pod", "spec.nodeSelector", FIXED, was_not_gated},
	{"", "Pod", "spec.affinity.nodeAffinity", FIXED, was_not_gated},
	{"", "Pod", "spec.nodeName", FIXED_ONCE_SET},
	{"", "Pod", "spec.serviceAccountName", FIXED_WHILE_WRITTEN},
	{"", "Pod", "spec.activeDeadlineSeconds", SHRINKS_ONLY},
	{"", "Pod", "spec.tolerations", KEEPS_ITEMS, NULL, expiry},
	{"", "Pod", "spec.schedulingGates", GAINS_NO_ITEMS},

	{"", "Service", "spec.clusterIP", FIXED_WHILE_WRITTEN, has_cluster_ip},
	{"", "Service", "spec.clusterIP", FIXED, becomes_headless},
	{"", "Service", "spec.loadBalancerClass", FIXED, stays_load_balancer},
	{"", "Service", "spec.healthCheckNodePort", FIXED_WHILE_WRITTEN, stays_load_balancer},

	{"", "PersistentVolumeClaim", "spec.storageClassName", FIXED_ONCE_SET},
	{"", "PersistentVolumeClaim", "spec.accessModes"},
	{"", "PersistentVolumeClaim", "spec.resources.requests.storage", GROWS_ONLY},
	{"", "PersistentVolumeClaim", "spec.resources.limits"},
	{"", "PersistentVolumeClaim", "spec.volumeName", FIXED_ONCE_SET},
	{"", "PersistentVolumeClaim", "spec.volumeMode"},
	{"", "PersistentVolumeClaim", "spec.selector"},
	{"", "PersistentVolumeClaim", "spec.dataSourceRef"},
	{"", "PersistentVolume", "spec", FIXED, NULL, volume_changes},
	{"", "PersistentVolume", "spec.nodeAffinity", FIXED_ONCE_SET},
	{"", "PersistentVolume", "spec.csi.controllerExpandSecretRef", FIXED_ONCE_SET},

	{"", "ConfigMap", "immutable", FIXED, was_immutable},
	{"", "ConfigMap", "data", FIXED, was_immutable},
	{"", "ConfigMap", "binaryData", FIXED, was_immutable},
	{"", "Secret", "type"},
	{"", "Secret", "immutable", FIXED, was_immutable},
	{"", "Secret", "data", FIXED_SECRET_DATA, was_immutable},
	{"", "ResourceQuota", "spec.scopes", FIXED_IN_ANY_ORDER},
	{"", "Node", "spec.podCIDR", FIXED_WHILE_WRITTEN},
	{"", "Node", "spec.providerID", FIXED_ONCE_SET},

	{RBAC, "RoleBinding", "roleRef"},
	{RBAC, "ClusterRoleBinding", "roleRef"},

	{STORAGE, "StorageClass", "provisioner"},
	{STORAGE, "StorageClass", "parameters"},
	{STORAGE, "StorageClass", "reclaimPolicy"},
	{STORAGE, "StorageClass", "volumeBindingMode"},
	{STORAGE, "VolumeAttributesClass", "driverName"},
	{STORAGE, "VolumeAttributesClass", "parameters"},
	{STORAGE, "VolumeAttachment", "spec"},
	{STORAGE, "CSIDriver", "spec.attachRequired"},
	{STORAGE, "CSIDriver", "spec.volumeLifecycleModes"},
	{STORAGE, "CSIStorageCapacity", "storageClassName"},
	{STORAGE, "CSIStorageCapacity", "nodeTopology"},

	{"scheduling.k8s.io", "PriorityClass", "value"},
	{"scheduling.k8s.io", "PriorityClass", "preemptionPolicy"},
	{"node.k8s.io", "RuntimeClass", "handler"},
	{"networking.k8s.io", "IngressClass", "spec.controller"},
	{"networking.k8s.io", "IPAddress", "spec.parentRef"},
	{"networking.k8s.io", "ServiceCIDR", "spec.cidrs", KEEPS_ITEMS},
	{"discovery.k8s.io", "EndpointSlice", "addressType"},
	{"resource.k8s.io", "ResourceClaim", "spec"},
	{"resource.k8s.io", "ResourceClaimTemplate", "spec"},

	/* The group and the plural are in a CRD's name, so with others it is another object. */
	{CRD, "spec.scope"},
	{CRD, "spec.names.kind"},
	{CRD, "spec.versions", KEEPS_STORED_VERSION},
	{0},
};
