/* Services and Endpoints. */
#include "base/text/dns_name.h"
#include "kube/validation/tables.h"

static void check_ports_are_named(struct validator *validator, const struct route *ports)
{
	struct route_list all = select_all(validator, ports, "[]");

	if (all.count < 2)
		return;
	ARRAY_EACH(port, &all)
		if (!select_text(validator, port, "name").len)
			refuse(validator, port, port == all.items ? port + 1 : all.items,
			       "give every port a `name`",
			       "needs a name, as there are several ports");
}

static const struct rule named_port[] = {
	{"name", IS(dns_label)},
	{"port", REQUIRED, PORT_NUMBER},
	{"protocol", PROTOCOL},
	{"appProtocol", NOT_EMPTY, IS(qualified_name)},
	{0},
};

static bool is_cluster_ip(struct str text)
{
	return str_is(text, "None") || ip_address.matches(text);
}

static const struct text_format cluster_ip = {
	"an IP address",
	"use an IP address, or `None` for a headless Service",
	is_cluster_ip,
};

static bool is_external_name(struct str text)
{
	str_strip_suffix(&text, STR("."));
	return is_dns_subdomain(text);
}

static const struct text_format external_name = {
	"a host name",
	"use a lower-case DNS name, with no scheme, port or path",
	is_external_name,
};

static bool is_source_range(struct str text)
{
	return cidr_range.matches(str_trim(text));
}

static const struct text_format source_range = {
	"a range of IP addresses",
	"write it as `192.0.2.0/24`, or as `192.0.2.1/32` for one address",
	is_source_range,
};

static void check_first_cluster_ip(struct validator *validator, const struct route *spec)
{
	const struct route *only = select_one(validator, spec, "clusterIP");
	const struct route *first = select_one(validator, spec, "clusterIPs[]");

	if (first && !str_eq(route_text(first), route_text(only)))
		refuse(validator, first, only, "set `clusterIP` to the first of `clusterIPs`",
		       "differs from `clusterIP`");
}

static const struct rule service_with_address[] = {
	{"ports", UNLESS("clusterIP=None"), REQUIRED},
	{"clusterIP clusterIPs[]", IS(cluster_ip)},
	{"clusterIP", WHEN("type=NodePort LoadBalancer"), IS(ip_address),
	 HINT("remove it; only a Service of type `ClusterIP` can be headless")},
	{"clusterIPs ipFamilies", MAX_ITEMS(2)},
	{"clusterIPs", WHEN("clusterIP=None"), MAX_ITEMS(1)},
	{SELF, CHECK(check_first_cluster_ip)},
	{"ipFamilies[]", ONE_OF("IPv4 IPv6"), UNIQUE},
	{"ipFamilyPolicy", NOT_EMPTY, ONE_OF("SingleStack PreferDualStack RequireDualStack")},
	{0},
};

static const struct rule external_name_service[] = {
	{"externalName", WHEN("type=ExternalName"), REQUIRED, IS(external_name)},
	{"clusterIP clusterIPs ipFamilies ipFamilyPolicy", WHEN("type=ExternalName"), FORBIDDEN},
	{0},
};

#define NO_NODE_PORTS UNLESS("type=NodePort LoadBalancer")
#define NO_LOAD_BALANCER UNLESS("type=LoadBalancer")

static const struct rule without_external_ips[] = {
	{"externalTrafficPolicy", NO_NODE_PORTS, FORBIDDEN},
	{0},
};

static const struct rule service_spec[] = {
	{"type", ONE_OF("ClusterIP NodePort LoadBalancer ExternalName")},
	{"selector", RULES(label_set)},
	{SELF, UNLESS("type=ExternalName"), RULES(service_with_address)},
	{SELF, RULES(external_name_service)},

	{"ports[]", RULES(named_port), UNIQUE_BY("name")},
	{"ports", CHECK(check_ports_are_named)},
	{"ports[]", UNIQUE_BY("port protocol=TCP")},
	{"ports[].targetPort", ZERO_IS_ABSENT, PORT_NUMBER, IS(port_name)},
	{"ports[].nodePort", UNLESS("type=NodePort LoadBalancer ExternalName"), FORBIDDEN,
	 ZERO_IS_ABSENT, HINT("remove it, or set `type` to `NodePort`")},
	{"healthCheckNodePort", ZERO_IS_ABSENT, PORT_NUMBER},
	{"ports[]", UNIQUE_BY("nodePort protocol=TCP"), ZERO_IS_ABSENT},

	{"sessionAffinity", ONE_OF("None ClientIP")},
	{"sessionAffinityConfig.clientIP.timeoutSeconds", WHEN("sessionAffinity=ClientIP"),
	 RANGE(1, 86400)},
	{"externalIPs[]", IS(routable_ip_address)},
	{"externalTrafficPolicy", ONE_OF("Cluster Local")},
	{SELF, UNLESS("externalIPs"), RULES(without_external_ips)},
	{"internalTrafficPolicy", SINCE(22), NOT_EMPTY, ONE_OF("Cluster Local")},
	{"trafficDistribution", NOT_EMPTY, ONE_OF("PreferClose PreferSameZone PreferSameNode")},

	{"loadBalancerSourceRanges", NO_LOAD_BALANCER, FORBIDDEN},
	{"loadBalancerSourceRanges[]", IS(source_range)},
	{"loadBalancerClass allocateLoadBalancerNodePorts", SINCE(22), NO_LOAD_BALANCER, FORBIDDEN},
	{"loadBalancerClass", SINCE(22), NOT_EMPTY, IS(qualified_name)},
	{"healthCheckNodePort", NO_LOAD_BALANCER, FORBIDDEN, ZERO_IS_ABSENT},
	{"healthCheckNodePort", UNLESS("externalTrafficPolicy=Local"), FORBIDDEN, ZERO_IS_ABSENT},
	{0},
};

const struct rule service_rules[] = {
	{"metadata.name", STARTS_WITH_LETTER},
	{"spec", REQUIRED, RULES(service_spec)},
	{"metadata.annotations[service.beta.kubernetes.io/load-balancer-source-ranges]",
	 UNLESS("spec.type=LoadBalancer"), FORBIDDEN},
	{0},
};

static const struct rule endpoint_address[] = {
	{"ip", REQUIRED, IS(routable_ip_address)},
	{"hostname", IS(dns_label)},
	{"nodeName", NOT_EMPTY, IS(dns_subdomain)},
	{0},
};

static const struct rule endpoint_subset[] = {
	{SELF, AT_LEAST_ONE("addresses notReadyAddresses")},
	{"addresses[] notReadyAddresses[]", RULES(endpoint_address)},
	{"ports[]", RULES(named_port)},
	{"ports", CHECK(check_ports_are_named)},
	{0},
};

const struct rule endpoints_rules[] = {
	{"subsets[]", RULES(endpoint_subset)},
	{0},
};
