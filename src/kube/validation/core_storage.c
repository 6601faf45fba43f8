/* PersistentVolumes and claims. */
#include "kube/rules/quantities.h"
#include "kube/validation/tables.h"

static void check_single_pod_mode(struct validator *validator, const struct route *modes)
{
	const struct route *single = select_item(validator, modes, "[]", "ReadWriteOncePod");
	struct route_list all = select_all(validator, modes, "[]");

	ARRAY_EACH(mode, &all)
		if (single && !str_eq(route_text(mode), route_text(single)))
			refuse(validator, single, mode, "keep only one of the modes",
			       "is `ReadWriteOncePod`, which allows no other mode");
}

/* What a volume and a claim have in common. */
static const struct rule storage_spec[] = {
	{"accessModes[]", BEFORE(22), ONE_OF("ReadWriteOnce ReadOnlyMany ReadWriteMany")},
	{"accessModes[]", ONE_OF("ReadWriteOnce ReadOnlyMany ReadWriteMany ReadWriteOncePod")},
	{"accessModes", REQUIRED, CHECK(check_single_pod_mode)},
	{"storageClassName volumeAttributesClassName", IS(dns_subdomain)},
	{"volumeMode", NOT_EMPTY, ONE_OF("Filesystem Block")},
	{0},
};

static const struct rule data_source_ref[] = {
	{"name kind", REQUIRED},
	{"kind", UNLESS("apiGroup"), ONE_OF("PersistentVolumeClaim"),
	 HINT("add the `apiGroup` of that kind")},
	{"apiGroup", IS(dns_subdomain)},
	{0},
};

static void check_same_source(struct validator *validator, const struct route *spec)
{
	const struct route *old = select_one(validator, spec, "dataSource");
	struct route_list fields =
		select_all(validator, spec, "dataSourceRef.kind dataSourceRef.name");

	ARRAY_EACH(field, &fields) {
		const struct route *other = select_field(validator, old, node_text(field->key));

		if (other && !str_eq(route_text(field), route_text(other)))
			refuse(validator, field, other, "remove `dataSource`",
			       "differs between `dataSourceRef` and `dataSource`");
	}
}

/* A server drops a `dataSource` of a kind that it does not know, so only its name is judged. */
const struct rule claim_spec[] = {
	{SELF, RULES(storage_spec)},
	{"resources resources.requests", REQUIRED,
	 HINT("say how much to claim, as in `resources: {requests: {storage: 1Gi}}`")},
	{"resources.requests.storage", REQUIRED, CHECK(check_positive)},
	{"selector", RULES(label_selector)},
	{"dataSource.name", WHEN("dataSource.kind=PersistentVolumeClaim VolumeSnapshot"), REQUIRED},
	{"dataSourceRef", RULES(data_source_ref)},
	{SELF, CHECK(check_same_source)},
	{0},
};

const struct rule claim_rules[] = {
	{"spec", REQUIRED, RULES(claim_spec)},
	{0},
};

static const struct rule secret_reference[] = {
	{"name", REQUIRED, IS(dns_subdomain)},
	{"namespace", REQUIRED, IS(dns_label)},
	{0},
};

static const struct rule csi_volume[] = {
	{"volumeHandle", REQUIRED},
	{"controllerPublishSecretRef controllerExpandSecretRef nodePublishSecretRef "
	 "nodeExpandSecretRef",
	 RULES(secret_reference)},
	{0},
};

static const struct rule persistent_volume_spec[] = {
	{SELF, RULES(storage_spec)},
	{SELF, EXACTLY_ONE("local " VOLUME_DRIVERS), RULES(volume_drivers)},
	{"capacity", REQUIRED, MAX_ITEMS(1)},
	{"capacity.storage", REQUIRED, CHECK(check_positive)},
	{"persistentVolumeReclaimPolicy", ONE_OF("Retain Delete Recycle")},
	{"persistentVolumeReclaimPolicy", WHEN("hostPath.path=/"), ONE_OF("Retain Delete")},
	{"volumeAttributesClassName", NOT_EMPTY},
	{"volumeAttributesClassName", UNLESS("csi"), FORBIDDEN},
	{"csi", RULES(csi_volume)},
	{"local.path", REQUIRED, IS(path_without_parent)},
	{"nodeAffinity", WHEN("local"), REQUIRED},
	{"nodeAffinity.required", REQUIRED, RULES(node_selector)},
	{0},
};

const struct rule persistent_volume_rules[] = {
	{"spec", REQUIRED, RULES(persistent_volume_spec)},
	{0},
};
