/* The defaults within the fields that are compared. Upstream: the defaults.go of each API group. */
#include "base/core/memory.h"
#include "kube/resource/image.h"
#include "tools/risks/stored_form.h"

/* This also lists the numbers and booleans that a server cannot tell from absent ones when zero. */
static const struct {
	const char *parent; /* NULL for any */
	const char *field, *value;
} defaults[] = {
	{"spec", "dnsPolicy", "ClusterFirst"},
	{"spec", "restartPolicy", "Always"},
	{"spec", "schedulerName", "default-scheduler"},
	{"spec", "terminationGracePeriodSeconds", "30"},
	{"spec", "hostNetwork", "false"},
	{"spec", "hostPID", "false"},
	{"spec", "hostIPC", "false"},
	{NULL, "terminationMessagePath", "/dev/termination-log"},
	{NULL, "terminationMessagePolicy", "File"},
	{NULL, "stdin", "false"},
	{NULL, "stdinOnce", "false"},
	{NULL, "tty", "false"},
	{"ports", "protocol", "TCP"},
	{"ports", "hostPort", "0"},
	{"fieldRef", "apiVersion", "v1"},
	{"resourceFieldRef", "divisor", "0"},
	{"fileKeyRef", "optional", "false"},
	{NULL, "initialDelaySeconds", "0"},
	{NULL, "timeoutSeconds", "1"},
	{NULL, "periodSeconds", "10"},
	{NULL, "successThreshold", "1"},
	{NULL, "failureThreshold", "3"},
	{"httpGet", "path", "/"},
	{"httpGet", "scheme", "HTTP"},

	{"azureDisk", "cachingMode", "ReadWrite"},
	{"azureDisk", "kind", "Shared"},
	{"azureDisk", "fsType", "ext4"},
	{"iscsi", "iscsiInterface", "default"},
	{"iscsi", "lun", "0"},
	{"iscsi", "chapAuthDiscovery", "false"},
	{"iscsi", "chapAuthSession", "false"},
	{"rbd", "pool", "rbd"},
	{"rbd", "user", "admin"},
	{"rbd", "keyring", "/etc/ceph/keyring"},
	{"scaleIO", "storageMode", "ThinProvisioned"},
	{"scaleIO", "fsType", "xfs"},
	{"scaleIO", "sslEnabled", "false"},
	{"serviceAccountToken", "expirationSeconds", "3600"},
	{NULL, "defaultMode", "420"},
	{NULL, "readOnly", "false"},
	{NULL, "partition", "0"},
	{"spec", "volumeMode", "Filesystem"},
	{"status", "phase", "Pending"},
	{"volumeClaimTemplates", "apiVersion", "v1"},
	{"volumeClaimTemplates", "kind", "PersistentVolumeClaim"},

	{"spec", "podManagementPolicy", "OrderedReady"},
	{"spec", "completionMode", "NonIndexed"},
	{"onPodConditions", "status", "True"},
	{"exactly", "allocationMode", "ExactCount"},
	{"exactly", "count", "1"},
	{"firstAvailable", "allocationMode", "ExactCount"},
	{"firstAvailable", "count", "1"},
	{"spec", "attachRequired", "true"},
	{"roleRef", "apiGroup", "rbac.authorization.k8s.io"},
	{"Secret", "type", "Opaque"},
	{"StorageClass", "reclaimPolicy", "Delete"},
	{"StorageClass", "volumeBindingMode", "Immediate"},
	{"PriorityClass", "value", "0"},
	{"PriorityClass", "preemptionPolicy", "PreemptLowerPriority"},
};

/* A server sets each of a pair from the other. */
static const char *const synonyms[][2] = {
	{"serviceAccount", "serviceAccountName"},
	{"dataSource", "dataSourceRef"},
};

static struct node *text_node(struct arena *arena, const char *text)
{
	return node_new_scalar(arena, str_from(text), TAG_STR, NO_POS);
}

static const struct node *default_pull_policy(struct arena *arena, const struct node *reference)
{
	struct image image = image_split(node_text(reference));
	bool is_latest = str_is(image.tag, "latest") || (!image.tag.len && !image.digest.len);

	/* The policy is as unknown as the tag. */
	if (str_has_char(image.tag.len ? image.tag : image.name, '$'))
		return reference;
	return text_node(arena, is_latest ? "Always" : "IfNotPresent");
}

static const struct node *computed_default(struct arena *arena, struct str parent,
					   const struct node *map, struct str name)
{
	if (str_is(name, "imagePullPolicy"))
		return default_pull_policy(arena, node_get(map, STR("image")));
	if (str_is(name, "pullPolicy"))
		return default_pull_policy(arena, node_get(map, STR("reference")));
	if (str_is(name, "emptyDir") && str_is(parent, "volumes") && map && map->len == 1)
		return node_new(arena, NODE_MAP, NO_POS);
	if (str_is(name, "volumeLifecycleModes")) {
		struct node *modes = node_new(arena, NODE_LIST, NO_POS);

		node_add_item(arena, modes, text_node(arena, "Persistent"));
		return modes;
	}
	for (size_t i = 0; i < 2 * COUNT_OF(synonyms); i++)
		if (str_is(name, synonyms[i / 2][i % 2]))
			return node_get(map, str_from(synonyms[i / 2][!(i % 2)]));
	return NULL;
}

const struct node *server_default(struct arena *arena, struct str parent, const struct node *map,
				  struct str name)
{
	for (size_t i = 0; i < COUNT_OF(defaults); i++)
		if (str_is(name, defaults[i].field) &&
		    (!defaults[i].parent || str_is(parent, defaults[i].parent)))
			return text_node(arena, defaults[i].value);
	return computed_default(arena, parent, map, name);
}

static bool keeps_empty(struct str parent, struct str name)
{
	static const char *const kept[] = {
		"affinity",	    "capabilities", "dnsConfig",	 "emptyDir",
		"labelSelector",    "lifecycle",    "namespaceSelector", "seLinuxOptions",
		"storageClassName", "selector",
	};

	for (size_t i = 0; i < COUNT_OF(kept); i++)
		if (str_is(name, kept[i]))
			return true;
	return str_is(name, "securityContext") && !str_is(parent, "spec");
}

bool server_reads_as_absent(struct str parent, struct str name, const struct node *value)
{
	static const char *const never_zero[] = {
		"failureThreshold", "healthCheckNodePort", "periodSeconds",
		"successThreshold", "timeoutSeconds",
	};

	for (size_t i = 0; str_is(node_text(value), "0") && i < COUNT_OF(never_zero); i++)
		if (str_is(name, never_zero[i]))
			return true;
	return node_is_null(value) || (!value->len && !keeps_empty(parent, name));
}

bool server_restores(const struct node *earlier_map, struct str name)
{
	for (size_t i = 0; i < COUNT_OF(synonyms); i++)
		if (str_is(name, synonyms[i][0]) || str_is(name, synonyms[i][1]))
			return !node_get(earlier_map, str_from(synonyms[i][0])) ||
			       !node_get(earlier_map, str_from(synonyms[i][1]));
	return false;
}
