#include "tools/validate/removed_apis.h"

#include "base/core/memory.h"
#include "kube/schema/describe.h"

struct removal {
	const char *api_version;
	const char *kind; /* NULL for every kind that no earlier row names */
	int release; /* the x of the first Kubernetes 1.x that lacks it */
	const char *successor; /* as of the newest release; NULL if there is none */
	const char *advice; /* if there is no successor */
};

#define ADMISSION "admissionregistration.k8s.io/"
#define USE_POD_SECURITY "use Pod Security Admission, which is set by labels on a Namespace"
#define USE_DEVICE_KINDS "use the kinds of resource.k8s.io/v1"

static const struct removal removals[] = {
	{ADMISSION "v1alpha1", "InitializerConfiguration", 14, NULL, "use a mutating webhook"},
	{ADMISSION "v1alpha1", "ValidatingAdmissionPolicy", 32, ADMISSION "v1"},
	{ADMISSION "v1alpha1", "ValidatingAdmissionPolicyBinding", 32, ADMISSION "v1"},
	{ADMISSION "v1beta1", "ValidatingAdmissionPolicy", 34, ADMISSION "v1"},
	{ADMISSION "v1beta1", "ValidatingAdmissionPolicyBinding", 34, ADMISSION "v1"},
	{ADMISSION "v1beta1", "MutatingWebhookConfiguration", 22, ADMISSION "v1"},
	{ADMISSION "v1beta1", "ValidatingWebhookConfiguration", 22, ADMISSION "v1"},
	{"apiextensions.k8s.io/v1beta1", NULL, 22, "apiextensions.k8s.io/v1"},
	{"apiregistration.k8s.io/v1beta1", NULL, 22, "apiregistration.k8s.io/v1"},
	{"apps/v1beta1", NULL, 16, "apps/v1"},
	{"apps/v1beta2", NULL, 16, "apps/v1"},
	{"auditregistration.k8s.io/v1alpha1", NULL, 19, NULL, "set an audit webhook on the server"},
	{"authentication.k8s.io/v1alpha1", NULL, 32, "authentication.k8s.io/v1"},
	{"authentication.k8s.io/v1beta1", "SelfSubjectReview", 33, "authentication.k8s.io/v1"},
	{"authentication.k8s.io/v1beta1", "TokenReview", 22, "authentication.k8s.io/v1"},
	{"authorization.k8s.io/v1beta1", NULL, 22, "authorization.k8s.io/v1"},
	{"autoscaling/v2alpha1", NULL, 8, "autoscaling/v2"},
	{"autoscaling/v2beta1", NULL, 25, "autoscaling/v2"},
	{"autoscaling/v2beta2", NULL, 26, "autoscaling/v2"},
	{"batch/v1beta1", NULL, 25, "batch/v1"},
	{"batch/v2alpha1", NULL, 21, "batch/v1"},
	{"certificates.k8s.io/v1beta1", "CertificateSigningRequest", 22, "certificates.k8s.io/v1"},
	{"coordination.k8s.io/v1alpha1", "LeaseCandidate", 32, "coordination.k8s.io/v1beta1"},
	{"coordination.k8s.io/v1beta1", "Lease", 22, "coordination.k8s.io/v1"},
	{"discovery.k8s.io/v1alpha1", NULL, 21, "discovery.k8s.io/v1"},
	{"discovery.k8s.io/v1beta1", NULL, 25, "discovery.k8s.io/v1"},
	{"events.k8s.io/v1beta1", NULL, 25, "events.k8s.io/v1"},
	{"extensions/v1beta1", "HorizontalPodAutoscaler", 6, "autoscaling/v2"},
	{"extensions/v1beta1", "Ingress", 22, "networking.k8s.io/v1"},
	{"extensions/v1beta1", "Job", 6, "batch/v1"},
	{"extensions/v1beta1", "NetworkPolicy", 16, "networking.k8s.io/v1"},
	{"extensions/v1beta1", "PodSecurityPolicy", 16, NULL, USE_POD_SECURITY},
	{"extensions/v1beta1", "ThirdPartyResource", 8, NULL, "use a CustomResourceDefinition"},
	{"extensions/v1beta1", NULL, 16, "apps/v1"},
	{"flowcontrol.apiserver.k8s.io/v1alpha1", NULL, 21, "flowcontrol.apiserver.k8s.io/v1"},
	{"flowcontrol.apiserver.k8s.io/v1beta1", NULL, 26, "flowcontrol.apiserver.k8s.io/v1"},
	{"flowcontrol.apiserver.k8s.io/v1beta2", NULL, 29, "flowcontrol.apiserver.k8s.io/v1"},
	{"flowcontrol.apiserver.k8s.io/v1beta3", NULL, 32, "flowcontrol.apiserver.k8s.io/v1"},
	{"networking.k8s.io/v1alpha1", "ClusterCIDR", 29, NULL, "remove it; nothing replaces it"},
	{"networking.k8s.io/v1alpha1", "IPAddress", 33, "networking.k8s.io/v1"},
	{"networking.k8s.io/v1alpha1", "ServiceCIDR", 33, "networking.k8s.io/v1"},
	{"networking.k8s.io/v1beta1", "Ingress", 22, "networking.k8s.io/v1"},
	{"networking.k8s.io/v1beta1", "IngressClass", 22, "networking.k8s.io/v1"},
	{"node.k8s.io/v1alpha1", NULL, 24, "node.k8s.io/v1"},
	{"node.k8s.io/v1beta1", NULL, 25, "node.k8s.io/v1"},
	{"policy/v1beta1", "PodDisruptionBudget", 25, "policy/v1"},
	{"policy/v1beta1", "PodSecurityPolicy", 25, NULL, USE_POD_SECURITY},
	{"rbac.authorization.k8s.io/v1alpha1", NULL, 23, "rbac.authorization.k8s.io/v1"},
	{"rbac.authorization.k8s.io/v1beta1", NULL, 22, "rbac.authorization.k8s.io/v1"},
	{"resource.k8s.io/v1alpha1", NULL, 27, NULL, USE_DEVICE_KINDS},
	{"resource.k8s.io/v1alpha2", NULL, 31, NULL, USE_DEVICE_KINDS},
	{"resource.k8s.io/v1alpha3", "DeviceClass", 34, "resource.k8s.io/v1"},
	{"resource.k8s.io/v1alpha3", "PodSchedulingContext", 32, NULL, USE_DEVICE_KINDS},
	{"resource.k8s.io/v1alpha3", "ResourceClaim", 34, "resource.k8s.io/v1"},
	{"resource.k8s.io/v1alpha3", "ResourceClaimTemplate", 34, "resource.k8s.io/v1"},
	{"resource.k8s.io/v1alpha3", "ResourceSlice", 34, "resource.k8s.io/v1"},
	{"scheduling.k8s.io/v1alpha1", "PriorityClass", 23, "scheduling.k8s.io/v1"},
	{"scheduling.k8s.io/v1beta1", "PriorityClass", 22, "scheduling.k8s.io/v1"},
	{"settings.k8s.io/v1alpha1", "PodPreset", 20, NULL, "patch the pod templates instead"},
	{"storage.k8s.io/v1alpha1", "CSIStorageCapacity", 24, "storage.k8s.io/v1"},
	{"storage.k8s.io/v1alpha1", "VolumeAttachment", 24, "storage.k8s.io/v1"},
	{"storage.k8s.io/v1beta1", "CSIDriver", 22, "storage.k8s.io/v1"},
	{"storage.k8s.io/v1beta1", "CSINode", 22, "storage.k8s.io/v1"},
	{"storage.k8s.io/v1beta1", "CSIStorageCapacity", 27, "storage.k8s.io/v1"},
	{"storage.k8s.io/v1beta1", "StorageClass", 22, "storage.k8s.io/v1"},
	{"storage.k8s.io/v1beta1", "VolumeAttachment", 22, "storage.k8s.io/v1"},
};

static const struct removal *find_removal(const struct resource_id *id)
{
	for (const struct removal *each = removals; each < removals + COUNT_OF(removals); each++)
		if (str_is(id->api_version, each->api_version) &&
		    (!each->kind || str_is(id->gvk.kind, each->kind)))
			return each;
	return NULL;
}

bool is_removed_in_any_release(const struct resource_id *id)
{
	return find_removal(id) != NULL;
}

int release_of(struct str version)
{
	struct str major, minor;
	int64_t release = 0;

	if (!version.len)
		version = schemas_version_name(schemas_version_count() - 1);
	str_cut(version, '.', &major, &version);
	str_cut(version, '.', &minor, &version);
	str_to_int(minor, &release);
	return (int)release;
}

bool report_if_removed(struct diag *diag, const struct resource *resource, struct str version)
{
	const struct removal *removal = find_removal(&resource->id);

	if (!removal || removal->release > release_of(version))
		return false;
	finding_at(diag, "removed-api", node_pos(node_get(resource->root, STR("apiVersion"))),
		   "%s %.*s was removed in Kubernetes 1.%d", removal->api_version,
		   STR_ARG(resource->id.gvk.kind), removal->release);
	if (removal->successor)
		diag_hint(diag, "use %s", removal->successor);
	else
		diag_hint(diag, "%s", removal->advice);
	return true;
}
