#include "kube/validation/validation.h"

#include "base/core/memory.h"
#include "base/os/static_start.h"
#include "kube/validation/tables.h"

struct kind {
	const char *name, *group, *versions;
	const struct text_format *name_format;
	const struct rule *rules; /* NULL if only the metadata has rules */
};

#define ADMISSION "admissionregistration.k8s.io"
#define EXTENSIONS "apiextensions.k8s.io"
#define FLOW_CONTROL "flowcontrol.apiserver.k8s.io"
#define NETWORKING "networking.k8s.io"
#define RBAC "rbac.authorization.k8s.io"
#define DEVICES "resource.k8s.io"
#define STORAGE "storage.k8s.io"

static const struct kind kinds[] = {
	{"ConfigMap", "", "v1", &dns_subdomain, config_map_rules},
	{"Endpoints", "", "v1", &dns_subdomain, endpoints_rules},
	{"LimitRange", "", "v1", &dns_subdomain, limit_range_rules},
	{"Namespace", "", "v1", &dns_label, namespace_rules},
	{"Node", "", "v1", &dns_subdomain, node_rules},
	{"PersistentVolume", "", "v1", &dns_subdomain, persistent_volume_rules},
	{"PersistentVolumeClaim", "", "v1", &dns_subdomain, claim_rules},
	{"Pod", "", "v1", &dns_subdomain, pod_rules},
	{"PodTemplate", "", "v1", &dns_subdomain, pod_template_rules},
	{"ReplicationController", "", "v1", &dns_subdomain, replication_controller_rules},
	{"ResourceQuota", "", "v1", &dns_subdomain, resource_quota_rules},
	{"Secret", "", "v1", &dns_subdomain, secret_rules},
	{"Service", "", "v1", &dns_label, service_rules},
	{"ServiceAccount", "", "v1", &dns_subdomain, NULL},

	{"DaemonSet", "apps", "v1", &dns_subdomain, daemon_set_rules},
	{"Deployment", "apps", "v1", &dns_subdomain, deployment_rules},
	{"ReplicaSet", "apps", "v1", &dns_subdomain, replica_set_rules},
	{"StatefulSet", "apps", "v1", &dns_subdomain, stateful_set_rules},
	{"ControllerRevision", "apps", "v1", &dns_subdomain, controller_revision_rules},

	{"CronJob", "batch", "v1 v1beta1", &dns_subdomain, cron_job_rules},
	{"Job", "batch", "v1", &dns_subdomain, job_rules},

	{"ClusterRole", RBAC, "v1 v1beta1", &path_segment, cluster_role_rules},
	{"ClusterRoleBinding", RBAC, "v1 v1beta1", &path_segment, cluster_role_binding_rules},
	{"Role", RBAC, "v1 v1beta1", &path_segment, role_rules},
	{"RoleBinding", RBAC, "v1 v1beta1", &path_segment, role_binding_rules},

	{"Ingress", NETWORKING, "v1", &dns_subdomain, ingress_rules},
	{"Ingress", NETWORKING, "v1beta1", &dns_subdomain, beta_ingress_rules},
	{"Ingress", "extensions", "v1beta1", &dns_subdomain, beta_ingress_rules},
	{"IngressClass", NETWORKING, "v1 v1beta1", &dns_subdomain, ingress_class_rules},
	{"NetworkPolicy", NETWORKING, "v1", &dns_subdomain, network_policy_rules},
	{"ServiceCIDR", NETWORKING, "v1 v1beta1", &dns_subdomain, service_cidr_rules},

	{"HorizontalPodAutoscaler", "autoscaling", "v1 v2beta1", &dns_subdomain,
	 autoscaler_v1_rules},
	{"HorizontalPodAutoscaler", "autoscaling", "v2 v2beta2", &dns_subdomain,
	 autoscaler_v2_rules},

	{"MutatingWebhookConfiguration", ADMISSION, "v1", &dns_subdomain, webhook_rules},
	{"MutatingWebhookConfiguration", ADMISSION, "v1beta1", &dns_subdomain, beta_webhook_rules},
	{"ValidatingWebhookConfiguration", ADMISSION, "v1", &dns_subdomain, webhook_rules},
	{"ValidatingWebhookConfiguration", ADMISSION, "v1beta1", &dns_subdomain,
	 beta_webhook_rules},
	{"ValidatingAdmissionPolicy", ADMISSION, "v1", &dns_subdomain, admission_policy_rules},
	{"ValidatingAdmissionPolicyBinding", ADMISSION, "v1", &dns_subdomain, policy_binding_rules},

	{"CustomResourceDefinition", EXTENSIONS, "v1", &dns_subdomain, crd_rules},
	{"CustomResourceDefinition", EXTENSIONS, "v1beta1", &dns_subdomain, beta_crd_rules},

	{"CSIDriver", STORAGE, "v1 v1beta1", &dns_subdomain, csi_driver_rules},
	{"StorageClass", STORAGE, "v1 v1beta1", &dns_subdomain, storage_class_rules},
	{"VolumeAttributesClass", STORAGE, "v1 v1beta1", &dns_subdomain, attributes_class_rules},

	{"FlowSchema", FLOW_CONTROL, "v1 v1beta1", &dns_subdomain, flow_schema_rules},
	{"PriorityLevelConfiguration", FLOW_CONTROL, "v1 v1beta1", &dns_subdomain,
	 priority_level_rules},

	{"DeviceClass", DEVICES, "v1", &dns_subdomain, device_class_rules},
	{"ResourceClaim", DEVICES, "v1", &dns_subdomain, device_claim_rules},
	{"ResourceClaimTemplate", DEVICES, "v1", &dns_subdomain, device_claim_template_rules},

	{"APIService", "apiregistration.k8s.io", "v1 v1beta1", &path_segment, api_service_rules},
	{"EndpointSlice", "discovery.k8s.io", "v1 v1beta1", &dns_subdomain, endpoint_slice_rules},
	{"Lease", "coordination.k8s.io", "v1 v1beta1", &dns_subdomain, lease_rules},
	{"PodDisruptionBudget", "policy", "v1 v1beta1", &path_segment, disruption_budget_rules},
	{"PriorityClass", "scheduling.k8s.io", "v1 v1beta1", &dns_subdomain, priority_class_rules},
	{"RuntimeClass", "node.k8s.io", "v1 v1beta1", &dns_subdomain, runtime_class_rules},
};

/* As with custom resources, a finalizer needs no domain in these groups. */
#define GROUPS_WITH_FREE_FINALIZERS \
	ADMISSION " " EXTENSIONS " apiregistration.k8s.io coordination.k8s.io node.k8s.io policy"

static const struct rule built_in_finalizers[] = {
	{"metadata.finalizers[]", IS(standard_finalizer)},
	{0},
};

static const struct kind *find_kind(const struct gvk *type)
{
	for (const struct kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++)
		if (type->kind.len && type->kind.ptr[0] == kind->name[0] &&
		    str_is(type->kind, kind->name) && str_is(type->group, kind->group) &&
		    is_among_words(type->version, kind->versions))
			return kind;
	return NULL;
}

/*
 * Any other kind is taken for a custom resource, unless a server has its own code for the group and
 * so may allow names such as `system:reader`. A CRD's group always has a dot.
 */
static const struct text_format *name_format_of_other(struct str group)
{
	bool has_own_code = !str_has_char(group, '.') ||
			    str_ends_with(group, STR(".openshift.io")) ||
			    is_among_words(group, RBAC " " NETWORKING " " STORAGE
						       " certificates.k8s.io events.k8s.io");

	return has_own_code ? &path_segment : &dns_subdomain;
}

static const struct rule named[] = {
	{"metadata", AT_LEAST_ONE("name generateName")},
	{0},
};

static const struct rule namespaced[] = {
	{"metadata.namespace", IS(dns_label)},
	{0},
};

static void check_metadata(struct validator *validator, const struct route *object,
			   const struct text_format *name_format)
{
	const struct rule rules[] = {
		{"metadata.name", IS(*name_format)},
		{"metadata", RULES(object_meta)},
		{0},
	};
	const struct route *prefix = select_one(validator, object, "metadata.generateName");

	apply_rules(validator, object, rules);
	if (prefix)
		check_name_prefix(validator, prefix, name_format);
}

struct violation_list find_violations(struct arena *arena, const struct resource *resource,
				      struct validation_options options)
{
	struct validator validator = {.arena = arena, .resource = resource, .options = options};
	const struct gvk *type = &resource->id.gvk;
	const struct kind *kind = find_kind(type);
	const struct route root = {.node = resource->root};

	static_start_finish();
	apply_rules(&validator, &root, named);
	check_metadata(&validator, &root,
		       kind ? kind->name_format : name_format_of_other(type->group));
	/* A server drops the namespace of an object that cannot have one. */
	if (!resource->id.cluster_scoped)
		apply_rules(&validator, &root, namespaced);
	if (kind && !is_among_words(type->group, GROUPS_WITH_FREE_FINALIZERS))
		apply_rules(&validator, &root, built_in_finalizers);
	if (kind && kind->rules)
		apply_rules(&validator, &root, kind->rules);
	return validator.violations;
}

struct violation_list find_embedded_violations(struct arena *arena, const struct resource *resource,
					       const struct node *embedded,
					       struct validation_options options)
{
	struct validator validator = {.arena = arena, .resource = resource, .options = options};
	const struct route root = {.node = embedded};

	static_start_finish();
	check_metadata(&validator, &root, &path_segment);
	apply_rules(&validator, &root, namespaced);
	return validator.violations;
}
