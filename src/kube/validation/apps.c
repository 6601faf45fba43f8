/* The group `apps`: workloads that keep their pods running. */
#include "kube/rules/quantities.h"
#include "kube/validation/tables.h"

static void check_selector(struct validator *validator, const struct route *selector)
{
	if (!select_one(validator, selector, "matchLabels.* matchExpressions[]"))
		refuse(validator, selector, NULL, "add the pods' labels under `matchLabels`",
		       "must not be empty");
	check_selects_template(validator, selector,
			       select_one(validator, selector->outer, "template"));
}

static const struct rule long_running[] = {
	{"replicas", AT_LEAST(0)},
	{"minReadySeconds", AT_LEAST(0)},
	{"template.spec.restartPolicy", ONE_OF("Always"),
	 HINT("use `Always`; pods that are to finish belong in a Job")},
	{"template.spec.activeDeadlineSeconds", FORBIDDEN},
	{0},
};

/* What every kind here has in its `spec`, but for the template. */
static const struct rule workload_spec[] = {
	{SELF, RULES(long_running)},
	{"selector", REQUIRED, RULES(label_selector), CHECK(check_selector)},
	{0},
};

static const struct rule rolling_update[] = {
	{"maxUnavailable", NOT_EMPTY, AT_LEAST(0), IS(percentage_up_to_100)},
	{"maxSurge", NOT_EMPTY, AT_LEAST(0), IS(percentage)},
	{0},
};

#define NO_PROGRESS "is 0 and so is `maxSurge`, so no pod could ever be replaced"

static void check_deployment_progress(struct validator *validator, const struct route *update)
{
	const struct route *unavailable = select_one(validator, update, "maxUnavailable");
	const struct route *surge = select_one(validator, update, "maxSurge");

	if (is_zero_or_zero_percent(unavailable) && is_zero_or_zero_percent(surge))
		refuse(validator, unavailable, surge, "raise one of the two", NO_PROGRESS);
}

static const struct rule deployment_strategy[] = {
	{"type", ONE_OF("RollingUpdate Recreate")},
	{"rollingUpdate", WHEN("type=Recreate"), FORBIDDEN,
	 HINT("remove it; a patch does so with `rollingUpdate: null`")},
	{"rollingUpdate", RULES(rolling_update), CHECK(check_deployment_progress)},
	{0},
};

static void check_progress_deadline(struct validator *validator, const struct route *spec)
{
	enum { DEFAULT_DEADLINE_SECONDS = 600 };
	const struct route *deadline = select_one(validator, spec, "progressDeadlineSeconds");
	const struct route *ready = select_one(validator, spec, "minReadySeconds");
	int64_t deadline_seconds = DEFAULT_DEADLINE_SECONDS, ready_seconds = 0;

	if ((deadline && !route_integer(deadline, &deadline_seconds)) ||
	    (ready && !route_integer(ready, &ready_seconds)) || deadline_seconds > ready_seconds)
		return;
	if (deadline)
		refuse(validator, deadline, ready, "raise it",
		       "must be more than `minReadySeconds`, which is 0 by default");
	else
		refuse(validator, ready, NULL, "lower it, or set a longer deadline",
		       "must be less than `progressDeadlineSeconds`, which is 600 by default");
}

const struct rule deployment_rules[] = {
	{"spec", REQUIRED, CHECK(check_progress_deadline)},
	{"spec.template", REQUIRED, RULES(pod_template_spec)},
	{"spec", RULES(workload_spec)},
	{"spec.strategy", RULES(deployment_strategy)},
	{"spec.revisionHistoryLimit", AT_LEAST(0)},
	{0},
};

const struct rule replica_set_rules[] = {
	{"spec.template", REQUIRED, RULES(pod_template_spec)},
	{"spec", REQUIRED, RULES(workload_spec)},
	{0},
};

/* Without a selector, it selects by all the labels of its template. */
static void check_controller_selector(struct validator *validator, const struct route *spec)
{
	const struct route *template = select_one(validator, spec, "template");

	if (template && !select_one(validator, spec, "selector.* template.metadata.labels.*"))
		refuse(validator, template, NULL, "add `metadata.labels`",
		       "needs labels to select by");
	check_labels_select_template(validator, select_one(validator, spec, "selector"), template);
}

const struct rule replication_controller_rules[] = {
	{"spec.template", REQUIRED, RULES(pod_template_spec)},
	{"spec", REQUIRED, RULES(long_running), CHECK(check_controller_selector)},
	{0},
};

/* By default one pod may be unavailable and none may be added. */
static void check_daemon_set_progress(struct validator *validator, const struct route *update)
{
	const struct route *unavailable = select_one(validator, update, "maxUnavailable");
	const struct route *surge = select_one(validator, update, "maxSurge");
	bool surges = surge && !is_zero_or_zero_percent(surge);

	if (!surges && is_zero_or_zero_percent(unavailable))
		refuse(validator, unavailable, surge, "raise one of the two", NO_PROGRESS);
	else if (surges && !is_zero_or_zero_percent(unavailable) &&
		 validator->options.release >= 22)
		refuse(validator, surge, unavailable, "set `maxUnavailable` to 0; its default is 1",
		       "must be 0 unless `maxUnavailable` is");
}

static const struct rule daemon_set_rolling_update[] = {
	{SELF, RULES(rolling_update)},
	{"maxSurge", IS(percentage_up_to_100)},
	{SELF, CHECK(check_daemon_set_progress)},
	{0},
};

static const struct rule daemon_set_strategy[] = {
	{"type", ONE_OF("RollingUpdate OnDelete")},
	{"rollingUpdate", UNLESS("type=OnDelete"), RULES(daemon_set_rolling_update)},
	{0},
};

const struct rule daemon_set_rules[] = {
	{"spec.template", REQUIRED, RULES(pod_template_spec)},
	{"spec", REQUIRED, RULES(workload_spec)},
	{"spec.updateStrategy", RULES(daemon_set_strategy)},
	{"spec.revisionHistoryLimit", AT_LEAST(0)},
	{0},
};

static const struct rule stateful_set_strategy[] = {
	{"type", ONE_OF("RollingUpdate OnDelete")},
	{"rollingUpdate", WHEN("type=OnDelete"), FORBIDDEN},
	{"rollingUpdate.partition", AT_LEAST(0)},
	{0},
};

/* A claim replaces a volume that has its name, so that volume is never judged. */
static void check_volumes_beside_claims(struct validator *validator, const struct route *spec)
{
	struct name_index claims =
		index_names(validator, spec, "volumeClaimTemplates[].metadata.name");
	struct route_list volumes = select_all(validator, spec, "template.spec.volumes[]");

	ARRAY_EACH(volume, &volumes)
		if (!map_get(&claims.by_text, select_text(validator, volume, "name")))
			apply_rules(validator, volume, volume_spec);
}

#define VOLUMES_AND_CLAIMS         \
	NAMES_A("volume or claim", \
		"template.spec.volumes[].name volumeClaimTemplates[].metadata.name")

static const struct rule stateful_set_spec[] = {
	{"template", REQUIRED, RULES(pod_template_spec_with_claims)},
	{SELF, RULES(workload_spec)},
	{"serviceName", SINCE(33), IS(dns_label)},
	{"podManagementPolicy", ONE_OF("OrderedReady Parallel")},
	{"updateStrategy", RULES(stateful_set_strategy)},
	{"ordinals.start", AT_LEAST(0)},
	{"persistentVolumeClaimRetentionPolicy.*", ONE_OF("Retain Delete")},
	{"volumeClaimTemplates[].spec", SINCE(33), REQUIRED, RULES(claim_spec)},
	{"volumeClaimTemplates[].metadata", REQUIRED},
	{"volumeClaimTemplates[].metadata.name", REQUIRED, IS(dns_label)},
	{SELF, CHECK(check_volumes_beside_claims)},
	{"template.spec.volumes[].name", UNIQUE},
	{"template.spec.containers[].volumeMounts[].name "
	 "template.spec.containers[].volumeDevices[].name "
	 "template.spec.initContainers[].volumeMounts[].name "
	 "template.spec.initContainers[].volumeDevices[].name",
	 VOLUMES_AND_CLAIMS},
	{0},
};

const struct rule stateful_set_rules[] = {
	{"metadata.name", SINCE(27), IS(dns_label)},
	{"spec", REQUIRED, RULES(stateful_set_spec)},
	{0},
};

const struct rule controller_revision_rules[] = {
	{"data", REQUIRED},
	{"revision", AT_LEAST(0)},
	{0},
};
