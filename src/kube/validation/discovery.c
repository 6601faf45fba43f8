/* The group `discovery.k8s.io`: EndpointSlices. */
#include "base/text/dns_name.h"
#include "kube/validation/tables.h"

static bool is_ipv4_endpoint(struct str text)
{
	return routable_ip_address.matches(text) && str_has_char(text, '.');
}

static bool is_ipv6_endpoint(struct str text)
{
	return routable_ip_address.matches(text) && str_has_char(text, ':');
}

static bool is_domain_endpoint(struct str text)
{
	str_strip_suffix(&text, STR("."));
	return is_dns_subdomain(text) && str_has_char(text, '.');
}

#define ROUTABLE "use one that is not unspecified, loopback or link-local"

static const struct text_format ipv4_endpoint = {"a usable IPv4 address", ROUTABLE,
						 is_ipv4_endpoint};
static const struct text_format ipv6_endpoint = {"a usable IPv6 address", ROUTABLE,
						 is_ipv6_endpoint};

static const struct text_format domain_endpoint = {
	"a full domain name",
	"use a lower-case DNS name with at least one dot",
	is_domain_endpoint,
};

static const struct rule endpoint[] = {
	{"addresses", REQUIRED, MAX_ITEMS(100)},
	{"hostname", NOT_EMPTY, IS(dns_label)},
	{"nodeName", NOT_EMPTY, IS(dns_subdomain)},
	{"hints.forZones", SINCE(23), MAX_ITEMS(8)},
	{"hints.forZones[].name", SINCE(23), IS(label_value), UNIQUE},
	{0},
};

static void check_one_unnamed_port(struct validator *validator, const struct route *list)
{
	struct route_list ports = select_all(validator, list, "[]");
	const struct route *unnamed = NULL;

	ARRAY_EACH(port, &ports) {
		if (select_text(validator, port, "name").len)
			continue;
		if (unnamed)
			refuse(validator, port, unnamed, "give it a `name`",
			       "is the second without a name");
		unnamed = port;
	}
}

const struct rule endpoint_slice_rules[] = {
	{"addressType", REQUIRED, ONE_OF("IPv4 IPv6 FQDN")},
	{"endpoints", MAX_ITEMS(1000)},
	{"endpoints[]", RULES(endpoint)},
	{"endpoints[].addresses[]", WHEN("addressType=IPv4"), IS(ipv4_endpoint)},
	{"endpoints[].addresses[]", WHEN("addressType=IPv6"), IS(ipv6_endpoint)},
	{"endpoints[].addresses[]", WHEN("addressType=FQDN"), IS(domain_endpoint)},
	{"ports[].name", IS(dns_label), UNIQUE},
	{"ports", CHECK(check_one_unnamed_port)},
	{"ports[].protocol", NOT_EMPTY, PROTOCOL},
	{"ports[].appProtocol", NOT_EMPTY, IS(qualified_name)},
	{0},
};
