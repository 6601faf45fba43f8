#include "tools/explain/short_names.h"

#include "base/core/memory.h"

/* As `kubectl api-resources` lists them, with PodSecurityPolicy from older releases. */
static const struct {
	const char *name, *kind;
} short_names[] = {
	{"cj", "CronJob"},
	{"cm", "ConfigMap"},
	{"crd", "CustomResourceDefinition"},
	{"crds", "CustomResourceDefinition"},
	{"cs", "ComponentStatus"},
	{"csr", "CertificateSigningRequest"},
	{"deploy", "Deployment"},
	{"ds", "DaemonSet"},
	{"ep", "Endpoints"},
	{"ev", "Event"},
	{"hpa", "HorizontalPodAutoscaler"},
	{"ing", "Ingress"},
	{"ip", "IPAddress"},
	{"limits", "LimitRange"},
	{"netpol", "NetworkPolicy"},
	{"no", "Node"},
	{"ns", "Namespace"},
	{"pc", "PriorityClass"},
	{"pdb", "PodDisruptionBudget"},
	{"po", "Pod"},
	{"psp", "PodSecurityPolicy"},
	{"pv", "PersistentVolume"},
	{"pvc", "PersistentVolumeClaim"},
	{"quota", "ResourceQuota"},
	{"rc", "ReplicationController"},
	{"rs", "ReplicaSet"},
	{"sa", "ServiceAccount"},
	{"sc", "StorageClass"},
	{"sts", "StatefulSet"},
	{"svc", "Service"},
	{"vac", "VolumeAttributesClass"},
};

static bool is_plural(struct str word, struct str kind)
{
	struct str stem = kind, ending = word;

	if (str_strip_suffix(&stem, STR("y")) && str_strip_prefix_ignoring_case(&ending, stem) &&
	    str_eq_ignoring_case(ending, STR("ies")))
		return true;
	return str_strip_prefix_ignoring_case(&word, kind) &&
	       (str_eq_ignoring_case(word, STR("s")) || str_eq_ignoring_case(word, STR("es")));
}

bool is_other_name_of_kind(struct str word, struct str kind)
{
	for (size_t i = 0; i < COUNT_OF(short_names); i++)
		if (str_is(kind, short_names[i].kind) &&
		    str_eq_ignoring_case(word, str_from(short_names[i].name)))
			return true;
	return is_plural(word, kind);
}

struct str kind_named_by_crd(struct str word, const struct node *crd)
{
	const struct node *names = node_get(node_get(crd, STR("spec")), STR("names"));
	const struct node *short_ones = node_get(names, STR("shortNames"));
	bool matches = str_eq_ignoring_case(word, node_text(node_get(names, STR("plural")))) ||
		       str_eq_ignoring_case(word, node_text(node_get(names, STR("singular"))));

	ITEM_EACH(name, short_ones)
		matches |= str_eq_ignoring_case(word, node_text(*name));
	return matches ? node_text(node_get(names, STR("kind"))) : STR("");
}
