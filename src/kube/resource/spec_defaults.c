/*
 * The fields that each transformer knows by default, in the order that merging leaves them in.
 * Entries that look wrong are the same in kustomize. Upstream:
 * api/internal/konfig/builtinpluginconsts.
 */
#include "base/core/memory.h"
#include "kube/resource/spec_tables.h"

/* clang-format off */
#define TYPE(group, version, kind) {STR_INIT(group), STR_INIT(version), STR_INIT(kind)}
#define FIND(group, version, kind, path) {TYPE(group, version, kind), STR_INIT(path), false}
#define CREATE(group, version, kind, path) {TYPE(group, version, kind), STR_INIT(path), true}
#define IN(kind, path) FIND("", "", kind, path)
#define TABLE(array) {(struct field_spec *)(array), COUNT_OF(array), 0}

#define POD "spec/template/spec/"
#define CRON_POD "spec/jobTemplate/" POD
#define RBAC "rbac.authorization.k8s.io"
#define ADMISSION "admissionregistration.k8s.io"
#define NETWORKING "networking.k8s.io"

static const struct field_spec own_name[] = {IN("", "metadata/name")};

static const struct field_spec namespaces[] = {
	CREATE("", "", "Namespace", "metadata/name"),
	FIND("apiextensions.k8s.io", "", "CustomResourceDefinition",
	     "spec/conversion/webhook/clientConfig/service/namespace"),
	CREATE("apiregistration.k8s.io", "", "APIService", "spec/service/namespace"),
};

#define MATCH_LABELS "labelSelector/matchLabels"
#define AFFINITY(kind, side) \
	FIND("apps", "", kind, POD "affinity/" side \
	     "/preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm/" MATCH_LABELS), \
	FIND("apps", "", kind, POD "affinity/" side \
	     "/requiredDuringSchedulingIgnoredDuringExecution/" MATCH_LABELS)
#define SCHEDULING_SELECTORS(kind) \
	AFFINITY(kind, "podAffinity"), AFFINITY(kind, "podAntiAffinity"), \
	FIND("apps", "", kind, POD "topologySpreadConstraints/" MATCH_LABELS)
#define SELECTOR(group, kind) CREATE(group, "", kind, "spec/selector/matchLabels")
#define TEMPLATE(group, version, kind, field) \
	CREATE(group, version, kind, "spec/template/metadata/" field)
#define CRON_TEMPLATES(field) \
	CREATE("batch", "", "CronJob", "spec/jobTemplate/metadata/" field), \
	CREATE("batch", "", "CronJob", "spec/jobTemplate/spec/template/metadata/" field)
#define CLAIM_LABELS CREATE("apps", "", "StatefulSet", "spec/volumeClaimTemplates[]/metadata/labels")

/* Within a type, the order is the one that Go's unstable sort leaves. It can affect a name hash. */
static const struct field_spec common_labels[] = {
	CREATE("", "v1", "Service", "spec/selector"),
	SCHEDULING_SELECTORS("Deployment"),
	TEMPLATE("", "", "Deployment", "labels"),
	SELECTOR("", "Deployment"),
	SELECTOR("apps", "StatefulSet"),
	CLAIM_LABELS,
	SCHEDULING_SELECTORS("StatefulSet"),
	TEMPLATE("apps", "", "StatefulSet", "labels"),
	CRON_TEMPLATES("labels"),
	FIND("batch", "", "CronJob", "spec/jobTemplate/spec/selector/matchLabels"),
	FIND("policy", "", "PodDisruptionBudget", "spec/selector/matchLabels"),
	FIND("batch", "", "Job", "spec/selector/matchLabels"),
	TEMPLATE("batch", "", "Job", "labels"),
	FIND(NETWORKING, "", "NetworkPolicy", "spec/egress/to/podSelector/matchLabels"),
	FIND(NETWORKING, "", "NetworkPolicy", "spec/ingress/from/podSelector/matchLabels"),
	FIND(NETWORKING, "", "NetworkPolicy", "spec/podSelector/matchLabels"),
	TEMPLATE("", "v1", "ReplicationController", "labels"),
	CREATE("", "v1", "ReplicationController", "spec/selector"),
	TEMPLATE("", "", "DaemonSet", "labels"),
	SELECTOR("", "DaemonSet"),
	TEMPLATE("", "", "ReplicaSet", "labels"),
	SELECTOR("", "ReplicaSet"),
	CREATE("", "", "", "metadata/labels"),
};

#define LATER_TEMPLATES(field) \
	CRON_TEMPLATES(field), \
	TEMPLATE("batch", "", "Job", field), \
	TEMPLATE("", "v1", "ReplicationController", field), \
	TEMPLATE("", "", "DaemonSet", field), \
	TEMPLATE("", "", "ReplicaSet", field), \
	CREATE("", "", "", "metadata/" field)

static const struct field_spec template_labels[] = {
	TEMPLATE("", "", "Deployment", "labels"),
	TEMPLATE("apps", "", "StatefulSet", "labels"),
	CLAIM_LABELS,
	LATER_TEMPLATES("labels"),
};

static const struct field_spec common_annotations[] = {
	TEMPLATE("", "", "Deployment", "annotations"),
	TEMPLATE("", "", "StatefulSet", "annotations"),
	LATER_TEMPLATES("annotations"),
};

#define CONTAINER_VARS(kind, list) \
	IN(kind, list "/args"), IN(kind, list "/command"), IN(kind, list "/env/value"), \
	IN(kind, list "/volumeMounts/mountPath")
#define POD_VARS(kind, pod, volumes) \
	CONTAINER_VARS(kind, pod "containers"), CONTAINER_VARS(kind, pod "initContainers"), \
	IN(kind, volumes "/nfs/server")

static const struct field_spec var_references[] = {
	IN("Service", "spec/ports/port"),
	IN("Service", "spec/ports/targetPort"),
	IN("PersistentVolume", "spec/nfs/server"),
	POD_VARS("Deployment", POD, POD "volumes"),
	IN("Deployment", "spec/template/metadata/annotations"),
	POD_VARS("StatefulSet", POD, "spec/volumeClaimTemplates/spec"),
	POD_VARS("CronJob", CRON_POD, "spec/jobTemplate/spec/template/volumes"),
	POD_VARS("DaemonSet", POD, POD "volumes"),
	IN("Ingress", "spec/rules/host"),
	IN("Ingress", "spec/tls/hosts"),
	IN("Ingress", "spec/tls/secretName"),
	POD_VARS("Job", POD, POD "volumes"),
	POD_VARS("Pod", "spec/", "spec/volumes"),
	POD_VARS("ReplicaSet", POD, POD "volumes"),
	IN("", "metadata/labels"),
	IN("", "metadata/annotations"),
};

#define POD_IMAGES(pod) \
	CREATE("", "", "", pod "containers[]/image"), \
	CREATE("", "", "", pod "initContainers[]/image"), \
	CREATE("", "", "", pod "volumes[]/image/reference")

static const struct field_spec images[] = {POD_IMAGES("spec/"), POD_IMAGES(POD)};

static const struct field_spec replicas[] = {
	CREATE("", "", "Deployment", "spec/replicas"),
	CREATE("", "", "StatefulSet", "spec/replicas"),
	CREATE("", "", "ReplicaSet", "spec/replicas"),
	CREATE("", "", "ReplicationController", "spec/replicas"),
};

#define IN_WORKLOADS(path) \
	IN("Pod", "spec/" path), IN("StatefulSet", POD path), IN("Deployment", POD path), \
	IN("ReplicationController", POD path), IN("CronJob", CRON_POD path), IN("Job", POD path), \
	IN("DaemonSet", POD path)
#define IN_POD_SPECS(path) \
	FIND("", "v1", "Pod", "spec/" path), IN("PodTemplate", "template/spec/" path), \
	IN("Deployment", POD path), IN("ReplicaSet", POD path), IN("DaemonSet", POD path), \
	IN("StatefulSet", POD path), IN("Job", POD path), IN("CronJob", CRON_POD path)
#define IN_CONTAINERS(path) IN_POD_SPECS("containers/" path), IN_POD_SPECS("initContainers/" path)
#define IN_ROLE_RULES IN("Role", "rules/resourceNames"), IN("ClusterRole", "rules/resourceNames")
#define INGRESS_ANNOTATION(key) IN("Ingress", "metadata/annotations/" key)

static const struct field_spec to_storage_class[] = {
	IN("PersistentVolume", "spec/storageClassName"),
	IN("PersistentVolumeClaim", "spec/storageClassName"),
	IN("StatefulSet", "spec/volumeClaimTemplates/spec/storageClassName"),
};

static const struct field_spec to_service_account[] = {
	FIND(RBAC, "", "RoleBinding", "subjects"),
	FIND(RBAC, "", "ClusterRoleBinding", "subjects"),
	IN_WORKLOADS("serviceAccountName"),
};

static const struct field_spec to_role[] = {FIND(RBAC, "", "RoleBinding", "roleRef/name")};

static const struct field_spec to_cluster_role[] = {
	FIND(RBAC, "", "RoleBinding", "roleRef/name"),
	FIND(RBAC, "", "ClusterRoleBinding", "roleRef/name"),
};

static const struct field_spec to_config_map[] = {
	IN_POD_SPECS("volumes/configMap/name"),
	IN_CONTAINERS("env/valueFrom/configMapKeyRef/name"),
	IN_CONTAINERS("envFrom/configMapRef/name"),
	IN_POD_SPECS("volumes/projected/sources/configMap/name"),
	IN("Node", "spec/configSource/configMap"),
	IN_ROLE_RULES,
	INGRESS_ANNOTATION("nginx.ingress.kubernetes.io\\/fastcgi-params-configmap"),
};

static const struct field_spec to_secret[] = {
	IN_POD_SPECS("volumes/secret/secretName"),
	IN_CONTAINERS("env/valueFrom/secretKeyRef/name"),
	IN_CONTAINERS("envFrom/secretRef/name"),
	IN_POD_SPECS("imagePullSecrets/name"),
	IN_POD_SPECS("volumes/projected/sources/secret/name"),
	IN("Ingress", "spec/tls/secretName"),
	INGRESS_ANNOTATION("ingress.kubernetes.io\\/auth-secret"),
	INGRESS_ANNOTATION("nginx.ingress.kubernetes.io\\/auth-secret"),
	INGRESS_ANNOTATION("nginx.ingress.kubernetes.io\\/auth-tls-secret"),
	IN("Ingress", "spec/tls/secretName"), /* listed twice, so it can be renamed twice */
	IN("ServiceAccount", "imagePullSecrets/name"),
	IN("StorageClass", "parameters/secretName"),
	IN("StorageClass", "parameters/adminSecretName"),
	IN("StorageClass", "parameters/userSecretName"),
	IN("StorageClass", "parameters/secretRef"),
	IN_ROLE_RULES,
	FIND("serving.knative.dev", "v1", "Service", POD "containers/env/valueFrom/secretKeyRef/name"),
	IN("PersistentVolume", "spec/azureFile/secretName"),
};

static const struct field_spec to_service[] = {
	FIND("apps", "", "StatefulSet", "spec/serviceName"),
	IN("Ingress", "spec/rules/http/paths/backend/serviceName"),
	IN("Ingress", "spec/backend/serviceName"),
	IN("Ingress", "spec/rules/http/paths/backend/service/name"),
	IN("Ingress", "spec/defaultBackend/service/name"),
	FIND("apiregistration.k8s.io", "", "APIService", "spec/service/name"),
	FIND(ADMISSION, "", "ValidatingWebhookConfiguration", "webhooks/clientConfig/service"),
	FIND(ADMISSION, "", "MutatingWebhookConfiguration", "webhooks/clientConfig/service"),
};

static const struct field_spec to_volume[] = {
	IN("PersistentVolumeClaim", "spec/volumeName"),
	IN("ClusterRole", "rules/resourceNames"),
};

static const struct field_spec to_priority_class[] = {IN_WORKLOADS("priorityClassName")};
static const struct field_spec to_claim[] = {IN_WORKLOADS("volumes/persistentVolumeClaim/claimName")};
static const struct field_spec to_scalable[] = {IN("HorizontalPodAutoscaler", "spec/scaleTargetRef/name")};
static const struct field_spec to_ingress_class[] = {IN("Ingress", "spec/ingressClassName")};
static const struct field_spec to_admission_policy[] = {
	FIND(ADMISSION, "", "ValidatingAdmissionPolicyBinding", "spec/policyName"),
};

static const struct reference_rule references[] = {
	{TYPE("storage.k8s.io", "v1", "StorageClass"), TABLE(to_storage_class)},
	{TYPE("", "v1", "ServiceAccount"), TABLE(to_service_account)},
	{TYPE(RBAC, "", "Role"), TABLE(to_role)},
	{TYPE(RBAC, "", "ClusterRole"), TABLE(to_cluster_role)},
	{TYPE("", "v1", "ConfigMap"), TABLE(to_config_map)},
	{TYPE("", "v1", "Secret"), TABLE(to_secret)},
	{TYPE("", "v1", "Service"), TABLE(to_service)},
	{TYPE("scheduling.k8s.io", "v1", "PriorityClass"), TABLE(to_priority_class)},
	{TYPE("", "v1", "PersistentVolume"), TABLE(to_volume)},
	{TYPE("", "v1", "PersistentVolumeClaim"), TABLE(to_claim)},
	{TYPE("", "", "Deployment"), TABLE(to_scalable)},
	{TYPE("", "", "StatefulSet"), TABLE(to_scalable)},
	{TYPE(ADMISSION, "", "ValidatingAdmissionPolicy"), TABLE(to_admission_policy)},
	/* No resource has this group, so the rule never renames anything. */
	{TYPE(NETWORKING "/v1", "v1", "IngressClass"), TABLE(to_ingress_class)},
	{TYPE("", "", "ReplicaSet"), TABLE(to_scalable)},
	{TYPE("", "", "ReplicationController"), TABLE(to_scalable)},
};

const struct spec_tables default_spec_tables = {
	.specs = {
		[SPECS_NAME_PREFIX] = TABLE(own_name),
		[SPECS_NAME_SUFFIX] = TABLE(own_name),
		[SPECS_NAMESPACE] = TABLE(namespaces),
		[SPECS_COMMON_LABELS] = TABLE(common_labels),
		[SPECS_TEMPLATE_LABELS] = TABLE(template_labels),
		[SPECS_COMMON_ANNOTATIONS] = TABLE(common_annotations),
		[SPECS_VAR_REFERENCE] = TABLE(var_references),
		[SPECS_IMAGES] = TABLE(images),
		[SPECS_REPLICAS] = TABLE(replicas),
	},
	.references = {(struct reference_rule *)references, COUNT_OF(references), 0},
};
/* clang-format on */
