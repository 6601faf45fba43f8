#include "tools/mistakes/reference_fields.h"

#include "base/core/memory.h"

enum {
	SUFFIX = FIELD_SUFFIX,
	NAME = FIELD_SCALAR,
	MAP = FIELD_MAP,
	EITHER = FIELD_SCALAR | FIELD_MAP,
	CERTAIN = FIELD_CERTAIN,
	QUIET = FIELD_QUIET,
};

/* The first row that fits decides. */
static const struct reference_field fields[] = {
	/* A controller writes these Secrets. */
	{STR_INIT("writeConnectionSecretToRef"), NULL, FIELD_OPAQUE},
	{STR_INIT("privateKeySecretRef"), "Secret", MAP | QUIET},

	{STR_INIT("secretRef"), "Secret", SUFFIX | EITHER | CERTAIN},
	{STR_INIT("secretRefs"), "Secret", SUFFIX | EITHER | CERTAIN},
	{STR_INIT("secretKeyRef"), "Secret", SUFFIX | MAP | CERTAIN},
	{STR_INIT("secretKeySelector"), "Secret", SUFFIX | MAP | CERTAIN},
	{STR_INIT("secretName"), "Secret", SUFFIX | NAME},
	{STR_INIT("imagePullSecrets"), "Secret", EITHER | CERTAIN},
	{STR_INIT("secret"), "Secret", SUFFIX | EITHER},
	{STR_INIT("secrets"), "Secret", SUFFIX | EITHER | QUIET},
	{STR_INIT("certificateRefs"), "Secret", MAP | CERTAIN},
	{STR_INIT("credentialName"), "Secret", NAME},
	{STR_INIT("credential"), "Secret", MAP},
	{STR_INIT("credentials"), "Secret", MAP},
	{STR_INIT("username"), "Secret", MAP},
	{STR_INIT("password"), "Secret", MAP},

	{STR_INIT("configMapRef"), "ConfigMap", SUFFIX | EITHER | CERTAIN},
	{STR_INIT("configMapRefs"), "ConfigMap", SUFFIX | EITHER | CERTAIN},
	{STR_INIT("configMapKeyRef"), "ConfigMap", SUFFIX | MAP | CERTAIN},
	{STR_INIT("configMapName"), "ConfigMap", SUFFIX | NAME},
	{STR_INIT("configMap"), "ConfigMap", SUFFIX | EITHER},
	{STR_INIT("configMaps"), "ConfigMap", SUFFIX | EITHER},

	{STR_INIT("serviceAccountName"), "ServiceAccount", SUFFIX | NAME | CERTAIN},
	{STR_INIT("serviceAccountRef"), "ServiceAccount", MAP | CERTAIN},
	{STR_INIT("serviceAccount"), "ServiceAccount", EITHER | QUIET},
	{STR_INIT("subjects"), NULL, MAP},

	{STR_INIT("claimName"), "PersistentVolumeClaim", NAME},
	{STR_INIT("existingClaim"), "PersistentVolumeClaim", NAME},
	{STR_INIT("pvc"), "PersistentVolumeClaim", MAP},
	{STR_INIT("pvcName"), "PersistentVolumeClaim", NAME},
	{STR_INIT("claimRef"), "PersistentVolumeClaim", MAP, {"PersistentVolume"}},
	{STR_INIT("volumeName"), "PersistentVolume", NAME, {"PersistentVolumeClaim"}},
	{STR_INIT("dataSource"), NULL, MAP},
	{STR_INIT("resourceClaimName"), "ResourceClaim", NAME},
	{STR_INIT("resourceClaimTemplateName"), "ResourceClaimTemplate", NAME},

	{STR_INIT("service"), "Service", MAP},
	{STR_INIT("services"), "Service", MAP, {"IngressRoute", "HTTPProxy"}},
	{STR_INIT("serviceName"), "Service", NAME},
	{STR_INIT("alertmanagers"), "Service", MAP},
	{STR_INIT("serviceRef"), "Service", MAP | CERTAIN},
	{STR_INIT("backendRef"), "Service", MAP | CERTAIN},
	{STR_INIT("backendRefs"), "Service", MAP | CERTAIN},
	{STR_INIT("activeService"), "Service", NAME | CERTAIN},
	{STR_INIT("previewService"), "Service", NAME | CERTAIN},
	{STR_INIT("stableService"), "Service", NAME | CERTAIN},
	{STR_INIT("canaryService"), "Service", NAME | CERTAIN},
	{STR_INIT("to"), "Service", MAP | CERTAIN, {"Route"}},
	{STR_INIT("alternateBackends"), "Service", MAP | CERTAIN, {"Route"}},
	{STR_INIT("resource"), NULL, MAP, {"Ingress"}},
	{STR_INIT("stableIngress"), "Ingress", NAME | CERTAIN},
	{STR_INIT("virtualService"), "VirtualService", MAP},
	{STR_INIT("parentRefs"), "Gateway", MAP | CERTAIN},
	{STR_INIT("gateways"), "Gateway", NAME, {"VirtualService"}},
	{STR_INIT("middlewares"), "Middleware", MAP},

	{STR_INIT("storageClassName"), "StorageClass", NAME | QUIET},
	{STR_INIT("priorityClassName"), "PriorityClass", NAME | QUIET},
	{STR_INIT("runtimeClassName"), "RuntimeClass", NAME | QUIET},
	{STR_INIT("ingressClassName"), "IngressClass", NAME | QUIET},
	{STR_INIT("gatewayClassName"), "GatewayClass", NAME | QUIET},
	{STR_INIT("policyName"),
	 "ValidatingAdmissionPolicy",
	 NAME,
	 {"ValidatingAdmissionPolicyBinding"}},
	{STR_INIT("priorityLevelConfiguration"), "PriorityLevelConfiguration", MAP | QUIET},

	{STR_INIT("scaleTargetRef"), "Deployment", MAP | CERTAIN},
	{STR_INIT("describedObject"), NULL, MAP},
	{STR_INIT("deploymentName"), "Deployment", NAME},
	{STR_INIT("statefulSetName"), "StatefulSet", NAME},
	{STR_INIT("clusterName"), "Cluster", NAME},
	{STR_INIT("cluster"), "Cluster", MAP},
	{STR_INIT("authenticationRef"), "TriggerAuthentication", MAP | CERTAIN},
	{STR_INIT("issuerRef"), "Issuer", MAP | CERTAIN},
	{STR_INIT("secretStoreRef"), "SecretStore", MAP | CERTAIN},
	{STR_INIT("pipelineRef"), "Pipeline", MAP | CERTAIN},
	{STR_INIT("taskRef"), "Task", MAP | CERTAIN},
	{STR_INIT("workflowTemplateRef"), "WorkflowTemplate", MAP},
	{STR_INIT("templateName"), "AnalysisTemplate", NAME, {"Rollout"}},
	{STR_INIT("imageRepositoryRef"), "ImageRepository", MAP | CERTAIN},
	{STR_INIT("providerRef"), "Provider", MAP | CERTAIN, {"Alert"}},
	{STR_INIT("project"), "AppProject", NAME, {"Application", "ApplicationSet"}},
	{STR_INIT("valuesFrom"), NULL, MAP | CERTAIN},
	{STR_INIT("substituteFrom"), NULL, MAP | CERTAIN},
	{STR_INIT("healthChecks"), NULL, MAP},
	{STR_INIT("dependsOn"), NULL, MAP | FIELD_OWN_KIND, {"Kustomization", "HelmRelease"}},
	{STR_INIT("ref"), NULL, SUFFIX | MAP | CERTAIN},
	{STR_INIT("refs"), NULL, SUFFIX | MAP | CERTAIN},
	{STR_INIT("reference"), NULL, SUFFIX | MAP},

	{STR_INIT("metadata"), NULL, FIELD_OPAQUE},
	{STR_INIT("status"), NULL, FIELD_OPAQUE},
	{STR_INIT("labels"), NULL, SUFFIX | FIELD_OPAQUE},
	{STR_INIT("annotations"), NULL, SUFFIX | FIELD_OPAQUE},
	{STR_INIT("selector"), NULL, SUFFIX | FIELD_OPAQUE},
	{STR_INIT("openAPIV3Schema"), NULL, FIELD_OPAQUE},
	{STR_INIT("patches"), NULL, FIELD_OPAQUE},
	{STR_INIT("values"), NULL, FIELD_FOREIGN},
	{STR_INIT("valuesObject"), NULL, FIELD_FOREIGN},
	{STR_INIT("rules"), NULL, FIELD_FOREIGN, {"ClusterPolicy", "Policy"}},
	{STR_INIT("parameters"), NULL, FIELD_FOREIGN},
	{STR_INIT("options"), NULL, FIELD_FOREIGN},
	{STR_INIT("volumeAttributes"), NULL, FIELD_FOREIGN},
};

static const struct reference_field annotations[] = {
	{STR_INIT("cert-manager.io/inject-ca-from"), "Certificate", NAME},
	{STR_INIT("cert-manager.io/inject-ca-from-secret"), "Secret", NAME},
	{STR_INIT("cert-manager.io/issuer"), "Issuer", NAME | QUIET},
	{STR_INIT("cert-manager.io/cluster-issuer"), "ClusterIssuer", NAME | QUIET},
	{STR_INIT("networking.gke.io/managed-certificates"), "ManagedCertificate", NAME | QUIET},
	{STR_INIT("networking.gke.io/v1beta1.FrontendConfig"), "FrontendConfig", NAME},
	{STR_INIT("kubernetes.io/service-account.name"), "ServiceAccount", NAME},
	{STR_INIT("nginx.ingress.kubernetes.io/auth-secret"), "Secret", NAME},
	{STR_INIT("nginx.ingress.kubernetes.io/auth-tls-secret"), "Secret", NAME},
	{STR_INIT("nginx.ingress.kubernetes.io/proxy-ssl-secret"), "Secret", NAME},
	{STR_INIT("nginx.ingress.kubernetes.io/default-backend"), "Service", NAME},
};

/* A name fits only rows that end as it does, so those are chained by their last two characters. */
struct field_index {
	uint8_t first[UINT8_MAX + 1], next[COUNT_OF(fields)]; /* each holds a row + 1, or 0 */
};

_Static_assert(COUNT_OF(fields) < UINT8_MAX, "a row's number must fit in a byte");

static uint8_t ending_of(struct str name)
{
	enum { SPREAD = 31 };

	return name.len < 2 ? 0
			    : (uint8_t)(name.ptr[name.len - 2] * SPREAD + name.ptr[name.len - 1]);
}

const struct field_index *field_index_new(struct arena *arena)
{
	struct field_index *index = ARENA_NEW(arena, struct field_index);

	for (size_t row = COUNT_OF(fields); row--;) {
		uint8_t *first = &index->first[ending_of(fields[row].name)];

		index->next[row] = *first;
		*first = (uint8_t)(row + 1);
	}
	return index;
}

static bool fits(const struct reference_field *field, struct str name)
{
	if (!(field->flags & FIELD_SUFFIX) || name.len < field->name.len)
		return str_eq(name, field->name);
	return str_eq_ignoring_case(str_skip(name, name.len - field->name.len), field->name);
}

static bool counts_in(const struct reference_field *field, struct str kind)
{
	return !field->referrers[0] || str_is(kind, field->referrers[0]) ||
	       (field->referrers[1] && str_is(kind, field->referrers[1]));
}

const struct reference_field *reference_field_named(const struct field_index *index,
						    struct str name, struct str referrer_kind)
{
	static const struct reference_field any_other = {.flags = FIELD_MAP | FIELD_QUIET};

	for (size_t at = index->first[ending_of(name)]; at; at = index->next[at - 1])
		if (fits(&fields[at - 1], name) && counts_in(&fields[at - 1], referrer_kind))
			return &fields[at - 1];
	return &any_other;
}

const struct reference_field *reference_annotation_named(struct str name)
{
	for (size_t i = 0; i < COUNT_OF(annotations); i++)
		if (str_eq(name, annotations[i].name))
			return &annotations[i];
	return NULL;
}

struct str kind_of_plural(struct str plural)
{
	static const char *const kinds[] = {"ConfigMap",      "Secret",	    "Service",
					    "ServiceAccount", "Deployment", "StatefulSet",
					    "DaemonSet"};
	struct str subresource;

	str_cut(plural, '/', &plural, &subresource);
	if (str_strip_suffix(&plural, STR("s")))
		for (size_t i = 0; i < COUNT_OF(kinds); i++)
			if (str_eq_ignoring_case(plural, str_from(kinds[i])))
				return str_from(kinds[i]);
	return STR("");
}
