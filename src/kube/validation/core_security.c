/* Security contexts, host namespaces, and what each operating system allows of them. */
#include "base/core/ascii.h"
#include "base/text/dns_name.h"
#include "kube/validation/tables.h"

#define USER_OR_GROUP_ID RANGE(0, INT32_MAX)

static const struct rule profile[] = {
	{"type", REQUIRED, ONE_OF("RuntimeDefault Localhost Unconfined")},
	{"localhostProfile", WHEN("type=RuntimeDefault Unconfined"), FORBIDDEN, NOT_EMPTY},
	{0},
};

static void check_has_profile(struct validator *validator, const struct route *seccomp)
{
	if (!select_one(validator, seccomp, "localhostProfile"))
		refuse(validator, seccomp, select_one(validator, seccomp, "type"),
		       "add `localhostProfile`",
		       "needs `localhostProfile` when `type` is `Localhost`");
}

/* What the contexts of a pod and of a container have in common. */
static const struct rule security_context[] = {
	{"runAsUser runAsGroup", USER_OR_GROUP_ID},
	{"seccompProfile appArmorProfile", RULES(profile)},
	{"seccompProfile", WHEN("seccompProfile.type=Localhost"), CHECK(check_has_profile)},
	{"seccompProfile.localhostProfile", IS(descending_path)},
	{"appArmorProfile.localhostProfile", WHEN("appArmorProfile.type=Localhost"), REQUIRED},
	{"windowsOptions.gmsaCredentialSpecName", NOT_EMPTY, IS(dns_subdomain)},
	{"windowsOptions.gmsaCredentialSpec windowsOptions.runAsUserName", NOT_EMPTY},
	{0},
};

static void check_no_escalation(struct validator *validator, const struct route *context)
{
	const struct route *cause = select_item(validator, context, "privileged", "true");

	if (!cause)
		cause = select_item(validator, context, "capabilities.add[]", "CAP_SYS_ADMIN");
	if (cause)
		refuse(validator, select_one(validator, context, "allowPrivilegeEscalation"), cause,
		       "set it to true, or take the privilege away",
		       "cannot be false for a container that %s",
		       cause->key ? "is privileged" : "has CAP_SYS_ADMIN");
}

const struct rule container_security_context[] = {
	{SELF, RULES(security_context)},
	{SELF, WHEN("allowPrivilegeEscalation=false"), CHECK(check_no_escalation)},
	{"procMount", SINCE(33), NOT_EMPTY, ONE_OF("Default Unmasked")},
	{0},
};

static bool is_sysctl_name(struct str text)
{
	for (size_t i = 0; i < text.len; i++) {
		bool is_edge = !i || i + 1 == text.len || text.ptr[i - 1] == '.' ||
			       text.ptr[i - 1] == '/' || text.ptr[i + 1] == '.' ||
			       text.ptr[i + 1] == '/';

		if (is_edge && !ascii_is_alphanumeric(text.ptr[i]))
			return false;
	}
	return is_lower_case(text) && is_alphanumeric_or(text, "-_./");
}

static const struct text_format sysctl_name = {
	"the name of a kernel parameter",
	"use lower-case words with dots between them, as in `net.core.somaxconn`",
	is_sysctl_name,
	LONGEST_DNS_SUBDOMAIN,
};

static const struct rule pod_security_context[] = {
	{SELF, RULES(security_context)},
	{"fsGroup supplementalGroups[]", USER_OR_GROUP_ID},
	{"fsGroupChangePolicy", NOT_EMPTY, ONE_OF("Always OnRootMismatch")},
	{"supplementalGroupsPolicy", NOT_EMPTY, ONE_OF("Merge Strict")},
	{"seLinuxChangePolicy", NOT_EMPTY, ONE_OF("Recursive MountOption")},
	{"sysctls[].name", REQUIRED, IS(sysctl_name), UNIQUE},
	{0},
};

static void check_own_network_sysctl(struct validator *validator, const struct route *name)
{
	if (str_starts_with(route_text(name), STR("net.")) ||
	    str_starts_with(route_text(name), STR("net/")))
		refuse(validator, name, NULL, "remove it, or set it on the node",
		       "is a parameter of the network, which the pod shares with its node");
}

#define EACH_CONTEXT(field) \
	"containers[].securityContext." field " initContainers[].securityContext." field " "
#define ANY_CONTEXT(field) EACH_CONTEXT(field) "securityContext." field " "

/* Either all containers are processes of the host, or none is. */
static void check_host_process(struct validator *validator, const struct route *spec)
{
	const char *all = ANY_CONTEXT("windowsOptions.hostProcess");
	const struct route *on = select_item(validator, spec, all, "true");

	if (!on)
		return;

	const struct route *off = select_item(validator, spec, all, "false");

	if (off)
		refuse(validator, off, on, "give it one value throughout the pod",
		       "is false here, but true elsewhere in the pod");
	else if (!select_item(validator, spec, "hostNetwork", "true"))
		refuse(validator, on, select_one(validator, spec, "hostNetwork"),
		       "set `hostNetwork` to true", "needs the network of the host");
}

#define NOT_ON_WINDOWS WHEN("os.name=windows"), FORBIDDEN

static const struct rule operating_system[] = {
	{"os.name", REQUIRED, ONE_OF("linux windows")},
	{ANY_CONTEXT("windowsOptions"), WHEN("os.name=linux"), FORBIDDEN},
	{ANY_CONTEXT("runAsUser") ANY_CONTEXT("runAsGroup"), NOT_ON_WINDOWS},
	{ANY_CONTEXT("seLinuxOptions") ANY_CONTEXT("seccompProfile"), NOT_ON_WINDOWS},
	{ANY_CONTEXT("appArmorProfile") EACH_CONTEXT("capabilities"), NOT_ON_WINDOWS},
	{EACH_CONTEXT("privileged") EACH_CONTEXT("allowPrivilegeEscalation"), NOT_ON_WINDOWS},
	{EACH_CONTEXT("readOnlyRootFilesystem") EACH_CONTEXT("procMount"), NOT_ON_WINDOWS},
	{"securityContext.fsGroup securityContext.fsGroupChangePolicy", NOT_ON_WINDOWS},
	{"securityContext.sysctls securityContext.supplementalGroups", NOT_ON_WINDOWS},
	{"securityContext.supplementalGroupsPolicy securityContext.seLinuxChangePolicy",
	 NOT_ON_WINDOWS},
	{"shareProcessNamespace hostUsers resources", NOT_ON_WINDOWS},
	{"hostPID hostIPC", NOT_ON_WINDOWS, ZERO_IS_ABSENT},
	{0},
};

const struct rule pod_security[] = {
	{"securityContext", RULES(pod_security_context)},
	{"securityContext.sysctls[].name", SINCE(29), WHEN("hostNetwork=true"),
	 CHECK(check_own_network_sysctl)},
	{"shareProcessNamespace", WHEN("hostPID=true"), FORBIDDEN, ZERO_IS_ABSENT},
	{"hostPID hostIPC hostNetwork", WHEN("hostUsers=false"), FORBIDDEN, ZERO_IS_ABSENT},
	{EACH_CONTEXT("procMount"), SINCE(33), UNLESS("hostUsers=false"), ONE_OF("Default")},
	{SELF, CHECK(check_host_process)},
	{SELF, WHEN("os"), RULES(operating_system)},
	{0},
};
