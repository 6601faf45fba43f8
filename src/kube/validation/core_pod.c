/* Pods and pod templates. Their containers, volumes, scheduling and security have other files. */
#include "base/core/ascii.h"
#include "base/text/dns_name.h"
#include "kube/validation/tables.h"

enum { DEFAULT_GRACE_SECONDS = 30 };

/* A search domain may be a lone dot or end in one, and each label may start with `_`. */
static bool is_search_domain(struct str text)
{
	str_strip_suffix(&text, STR("."));
	for (bool more = text.len; more;) {
		struct str label;

		more = str_cut(text, '.', &label, &text);
		str_strip_prefix(&label, STR("_"));
		if (!label.len || !is_alphanumeric_or(label, "-_") || !is_lower_case(label) ||
		    !ascii_is_alphanumeric(label.ptr[0]) ||
		    !ascii_is_alphanumeric(label.ptr[label.len - 1]))
			return false;
	}
	return true;
}

static const struct text_format search_domain = {
	"a domain",
	"use lower-case letters, digits, `-` and `.`, as in `svc.cluster.local`",
	is_search_domain,
	LONGEST_DNS_SUBDOMAIN + 1,
};

static const struct rule dns_config[] = {
	{"nameservers", MAX_ITEMS(3)}, {"nameservers[]", IS(ip_address)},
	{"searches", MAX_ITEMS(32)},   {"searches[]", NOT_EMPTY, IS(search_domain)},
	{"options[].name", REQUIRED},  {0},
};

static const struct rule pod_resource_claim[] = {
	{"name", REQUIRED, IS(dns_label)},
	{"resourceClaimName resourceClaimTemplateName", NOT_EMPTY, IS(dns_subdomain)},
	{SELF, EXACTLY_ONE("resourceClaimName resourceClaimTemplateName")},
	{0},
};

static void check_host_network_port(struct validator *validator, const struct route *port)
{
	const struct route *host = select_one(validator, port, "hostPort");
	const struct route *own = select_one(validator, port, "containerPort");
	int64_t host_number, own_number;

	if (route_integer(host, &host_number) && route_integer(own, &own_number) && host_number &&
	    host_number != own_number)
		refuse(validator, host, own, "make the two equal, or remove `hostPort`",
		       "differs from `containerPort`, although `hostNetwork` is true");
}

static void check_sleeps(struct validator *validator, const struct route *spec)
{
	const struct route *grace = select_one(validator, spec, "terminationGracePeriodSeconds");
	struct route_list sleeps = select_all(validator, spec,
					      "containers[].lifecycle.*.sleep.seconds "
					      "initContainers[].lifecycle.*.sleep.seconds");
	int64_t limit = DEFAULT_GRACE_SECONDS, seconds;

	if (grace && !route_integer(grace, &limit))
		return;
	ARRAY_EACH(sleep, &sleeps)
		if (route_integer(sleep, &seconds) && seconds > limit)
			refuse(validator, sleep, grace,
			       "sleep less, or raise `terminationGracePeriodSeconds`, which is 30 "
			       "by default",
			       "is longer than the pod's grace period");
}

#define EACH_CONTAINER(path) "containers[]." path " initContainers[]." path

static void check_block_volumes(struct validator *validator, const struct route *spec)
{
	struct route_list devices =
		select_all(validator, spec, EACH_CONTAINER("volumeDevices[].name"));
	struct name_index volumes =
		index_names(validator, devices.count ? spec : NULL, "volumes[].name");

	ARRAY_EACH(device, &devices) {
		const struct route *name = map_get(&volumes.by_text, route_text(device));

		if (name && !select_one(validator, name->outer, "persistentVolumeClaim ephemeral"))
			refuse(validator, device, name,
			       "use a claim, or list it under `volumeMounts`",
			       "is a volume that cannot be a block device");
	}
}

static const struct rule pod_spec[] = {
	{"containers", REQUIRED},
	{"containers[]", RULES(container_spec)},
	{"initContainers[]", RULES(init_container_spec)},
	{"ephemeralContainers", FORBIDDEN, HINT("remove it; `kubectl debug` adds them to a pod")},
	{EACH_CONTAINER("name"), UNIQUE},
	{"containers[].ports[]", UNIQUE_BY("hostPort protocol=TCP hostIP"), ZERO_IS_ABSENT},
	{"containers[].ports[]", WHEN("hostNetwork=true"), CHECK(check_host_network_port)},
	{SELF, CHECK(check_sleeps)},

	{"resourceClaims[]", RULES(pod_resource_claim), UNIQUE_BY("name")},
	{EACH_CONTAINER("resources.claims[].name"),
	 NAMES_A("item of `resourceClaims`", "resourceClaims[].name")},
	{"resources", RULES(pod_resource_requirements)},
	{"overhead", RULES(container_resource_list)},

	{"restartPolicy", ONE_OF("Always OnFailure Never")},
	{"containers[].resizePolicy[].restartPolicy", WHEN("restartPolicy=Never"),
	 ONE_OF("NotRequired")},
	{"activeDeadlineSeconds", RANGE(1, INT32_MAX)},
	{"serviceAccountName", IS(dns_subdomain)},
	{"serviceAccount", UNLESS("serviceAccountName"), IS(dns_subdomain)},
	{"runtimeClassName", NOT_EMPTY, IS(dns_subdomain)},
	{"readinessGates[].conditionType", REQUIRED, IS(qualified_name)},

	{"hostname subdomain", IS(dns_label)},
	{"hostAliases[].ip", REQUIRED, IS(ip_address)},
	{"hostAliases[].hostnames[]", IS(dns_subdomain)},
	{"dnsPolicy", ONE_OF("ClusterFirst ClusterFirstWithHostNet Default None")},
	{"dnsConfig dnsConfig.nameservers", WHEN("dnsPolicy=None"), REQUIRED},
	{"dnsConfig", RULES(dns_config)},

	{SELF, RULES(pod_scheduling)},
	{SELF, RULES(pod_security)},
	{0},
};

static const struct rule own_volumes[] = {
	{"volumes[]", RULES(volume_spec), UNIQUE_BY("name")},
	{SELF, CHECK(check_block_volumes)},
	{EACH_CONTAINER("volumeDevices"), SINCE(34), WHEN("hostUsers=false"), FORBIDDEN},
	{EACH_CONTAINER("volumeMounts[].name"), NAMES_A("volume", "volumes[].name")},
	{EACH_CONTAINER("volumeDevices[].name"), NAMES_A("volume", "volumes[].name")},
	{0},
};

static bool is_app_armor_profile(struct str text)
{
	return is_among_words(text, "runtime/default unconfined") ||
	       str_starts_with(text, STR("localhost/"));
}

static const struct text_format app_armor_profile = {
	"an AppArmor profile",
	"use `runtime/default`, `unconfined` or `localhost/NAME`",
	is_app_armor_profile,
};

static bool is_seccomp_profile(struct str text)
{
	return is_among_words(text, "runtime/default docker/default unconfined") ||
	       (str_strip_prefix(&text, STR("localhost/")) && descending_path.matches(text));
}

static const struct text_format seccomp_profile = {
	"a seccomp profile",
	"use `runtime/default`, `unconfined` or `localhost/PATH`",
	is_seccomp_profile,
};

static bool is_deletion_cost(struct str text)
{
	int64_t cost;

	return str_to_int(text, &cost) && cost >= INT32_MIN && cost <= INT32_MAX &&
	       text.ptr[0] != '+' && (text.ptr[0] != '0' || text.len == 1);
}

static const struct text_format deletion_cost = {
	"an integer",
	"write a 32-bit integer in quotes, with no `+` or 0 in front",
	is_deletion_cost,
};

/* Some annotations are for one container, whose name ends their key. */
static void check_container_annotations(struct validator *validator, const struct route *pod)
{
	static const struct rule app_armor[] = {{SELF, IS(app_armor_profile)}, {0}};
	static const struct rule seccomp[] = {{SELF, NOT_EMPTY, IS(seccomp_profile)}, {0}};
	struct route_list annotations = select_all(validator, pod, "metadata.annotations.*");
	struct name_index containers =
		index_names(validator, select_one(validator, pod, "spec"), EACH_CONTAINER("name"));

	ARRAY_EACH(annotation, &annotations) {
		struct str key = node_text(annotation->key);

		if (str_starts_with(key, STR("container.seccomp.security.alpha.kubernetes.io/")))
			apply_rules(validator, annotation, seccomp);
		if (!str_strip_prefix(&key, STR("container.apparmor.security.beta.kubernetes.io/")))
			continue;
		apply_rules(validator, annotation, app_armor);
		if (index_lacks(&containers, key))
			refuse_key(validator, annotation, "end it with the name of a container",
				   "is for a container that the pod does not have");
	}
}

static const struct rule pod_annotations[] = {
	{"[seccomp.security.alpha.kubernetes.io/pod]", NOT_EMPTY, IS(seccomp_profile)},
	{"[controller.kubernetes.io/pod-deletion-cost]", SINCE(22), NOT_EMPTY, IS(deletion_cost)},
	{0},
};

static const struct rule pod_or_template[] = {
	{"spec", REQUIRED, RULES(pod_spec)},
	{"metadata.annotations", RULES(pod_annotations)},
	{SELF, WHEN("metadata.annotations"), CHECK(check_container_annotations)},
	{0},
};

const struct rule pod_template_spec_with_claims[] = {
	{"metadata", RULES(template_meta)},
	{SELF, RULES(pod_or_template)},
	{0},
};

const struct rule pod_template_spec[] = {
	{SELF, RULES(pod_template_spec_with_claims)},
	{"spec", RULES(own_volumes)},
	{0},
};

const struct rule pod_template_rules[] = {
	{"template", REQUIRED, RULES(pod_template_spec)},
	{0},
};

static bool is_trimmed(struct str text)
{
	return str_trim(text).len == text.len;
}

static const struct text_format trimmed_text = {
	"free of white space at its ends",
	"remove the white space",
	is_trimmed,
};

const struct rule pod_rules[] = {
	{SELF, RULES(pod_or_template)},
	{"spec", RULES(own_volumes)},
	{"spec.containers[].image spec.initContainers[].image", IS(trimmed_text)},
	{"spec.containers[].ports[]", WHEN("spec.hostNetwork=true"),
	 UNIQUE_BY("containerPort protocol=TCP hostIP")},
	{"spec.schedulingGates", WHEN("spec.nodeName"), FORBIDDEN},
	{0},
};
