/* Containers: their ports, probes, hooks and mounts. */
#include "kube/validation/tables.h"

static const struct rule container_port[] = {
	{"name", IS(port_name)},
	{"containerPort", REQUIRED, PORT_NUMBER},
	{"hostPort", PORT_NUMBER_OR_ZERO},
	{"protocol", PROTOCOL},
	{0},
};

static bool is_header_name(struct str text)
{
	return is_alphanumeric_or(text, "-");
}

static const struct text_format header_name = {
	"the name of an HTTP header",
	"use letters, digits and `-`",
	is_header_name,
};

/* What the handler of a probe and that of a hook have in common. */
static const struct rule handler[] = {
	{"exec.command", REQUIRED},
	{"httpGet.port tcpSocket.port", REQUIRED, PORT_NUMBER, IS(port_name)},
	{"httpGet.scheme", ONE_OF("HTTP HTTPS")},
	{"httpGet.httpHeaders[].name", REQUIRED, IS(header_name)},
	{0},
};

static const struct rule probe[] = {
	{SELF, EXACTLY_ONE("exec httpGet tcpSocket grpc"), RULES(handler)},
	{"grpc.port", REQUIRED, PORT_NUMBER},
	{"initialDelaySeconds timeoutSeconds periodSeconds", AT_LEAST(0)},
	{"successThreshold failureThreshold", AT_LEAST(0)},
	{"terminationGracePeriodSeconds", SINCE(25), AT_LEAST(1)},
	{0},
};

static const struct rule hook[] = {
	{SELF, EXACTLY_ONE("exec httpGet tcpSocket sleep"), RULES(handler)},
	{"sleep.seconds", AT_LEAST(0)},
	{0},
};

static const struct rule volume_mount[] = {
	{"name mountPath", REQUIRED},
	{"subPath subPathExpr", IS(descending_path)},
	{SELF, AT_MOST_ONE("subPath subPathExpr")},
	{"mountPropagation", NOT_EMPTY, ONE_OF("None HostToContainer Bidirectional")},
	{"recursiveReadOnly", NOT_EMPTY, ONE_OF("Disabled IfPossible Enabled")},
	{"recursiveReadOnly", UNLESS("readOnly=true"), ONE_OF("Disabled")},
	{"mountPropagation", WHEN("recursiveReadOnly=IfPossible Enabled"), ONE_OF("None")},
	{0},
};

static const struct rule volume_device[] = {
	{"name", REQUIRED},
	{"devicePath", REQUIRED, IS(path_without_parent)},
	{0},
};

static const struct rule resize_policy[] = {
	{"resourceName", REQUIRED, ONE_OF("cpu memory")},
	{"restartPolicy", REQUIRED, ONE_OF("NotRequired RestartContainer")},
	{0},
};

const struct rule container_spec[] = {
	{"name", REQUIRED, IS(dns_label)},
	{"image", REQUIRED},
	{"imagePullPolicy", ONE_OF("Always IfNotPresent Never")},
	{"terminationMessagePolicy", ONE_OF("File FallbackToLogsOnError")},
	{"ports[]", RULES(container_port), UNIQUE_BY("name")},
	{"env[]", RULES(env_var)},
	{"envFrom[]", RULES(env_from_source)},
	{"resources", RULES(resource_requirements)},
	{"resizePolicy[]", RULES(resize_policy), UNIQUE_BY("resourceName")},
	{"securityContext", RULES(container_security_context)},

	{"livenessProbe readinessProbe startupProbe", RULES(probe)},
	{"livenessProbe.successThreshold startupProbe.successThreshold", ZERO_IS_ABSENT,
	 RANGE(1, 1)},
	{"readinessProbe.terminationGracePeriodSeconds", SINCE(25), FORBIDDEN},
	{"lifecycle.postStart lifecycle.preStop", RULES(hook)},

	{"volumeMounts[]", RULES(volume_mount)},
	{"volumeDevices[]", RULES(volume_device), UNIQUE_BY("name")},
	{"volumeMounts[].mountPath volumeDevices[].devicePath", UNIQUE},
	{"volumeMounts[].mountPropagation", UNLESS("securityContext.privileged=true"),
	 ONE_OF("None HostToContainer")},
	{0},
};

const struct rule init_container_spec[] = {
	{SELF, RULES(container_spec)},
	{"livenessProbe readinessProbe startupProbe lifecycle", UNLESS("restartPolicy=Always"),
	 FORBIDDEN},
	{"ports[]", UNIQUE_BY("hostPort protocol=TCP hostIP"), ZERO_IS_ABSENT},
	{0},
};
