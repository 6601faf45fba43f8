/* The group `networking.k8s.io`: Ingresses, their classes, NetworkPolicies and ServiceCIDRs. */
#include "base/text/dns_name.h"
#include "base/text/ip.h"
#include "kube/validation/tables.h"

static bool is_host_or_wildcard(struct str text)
{
	str_strip_prefix(&text, STR("*."));
	return is_dns_subdomain(text);
}

static const struct text_format host_or_wildcard = {
	"a host name",
	"use a lower-case DNS name with no scheme, port or path; it may start with `*.`",
	is_host_or_wildcard,
	LONGEST_DNS_SUBDOMAIN,
};

static void check_not_address(struct validator *validator, const struct route *host)
{
	if (ip_address.matches(route_text(host)))
		refuse(validator, host, NULL, "use a DNS name, or remove it to match every host",
		       "cannot be an IP address");
}

static bool is_plain_url_path(struct str path)
{
	return str_starts_with(path, STR("/")) && !has_path_element(path, ".") &&
	       !has_path_element(path, "..") && !str_contains(path, STR("//")) &&
	       !str_contains(path, STR("%2f")) && !str_contains(path, STR("%2F"));
}

static const struct text_format plain_url_path = {
	"a plain absolute path",
	"start it with `/`, and leave out `//`, `%2F`, and `.` or `..` as a part",
	is_plain_url_path,
};

static const struct rule typed_reference[] = {
	{"apiGroup", NOT_EMPTY, IS(dns_subdomain)},
	{"kind name", REQUIRED, IS(path_segment)},
	{0},
};

static const struct rule backend[] = {
	{SELF, EXACTLY_ONE("service resource")},
	{"resource", RULES(typed_reference)},
	{"service.name", REQUIRED, IS(dns_label)},
	{"service.name", STARTS_WITH_LETTER},
	{"service.port", REQUIRED},
	{"service.port", EXACTLY_ONE("name number"), ZERO_IS_ABSENT, NOT_EMPTY},
	{"service.port.name", IS(port_name)},
	{"service.port.number", ZERO_IS_ABSENT, PORT_NUMBER},
	{0},
};

static const struct rule beta_backend[] = {
	{SELF, EXACTLY_ONE("serviceName resource")},
	{"resource", RULES(typed_reference)},
	{"serviceName", IS(dns_1035_label)},
	{"servicePort", WHEN("serviceName"), REQUIRED, PORT_NUMBER, IS(port_name)},
	{0},
};

static const struct rule http_path[] = {
	{"pathType", NOT_EMPTY, ONE_OF("Exact Prefix ImplementationSpecific")},
	{"path", WHEN("pathType=Exact Prefix"), REQUIRED, IS(plain_url_path)},
	{"path", IS(absolute_path)},
	{0},
};

/* What all versions have in common. */
static const struct rule ingress_spec[] = {
	{"ingressClassName", NOT_EMPTY, IS(dns_subdomain)},
	{"rules[].host", IS(host_or_wildcard), CHECK(check_not_address)},
	{"tls[].hosts[]", IS(host_or_wildcard)},
	{0},
};

static const struct rule http_rule[] = {
	{"paths", REQUIRED},
	{"paths[]", RULES(http_path)},
	{0},
};

#define CLASS_ANNOTATION "metadata.annotations[kubernetes.io/ingress.class]"

static void check_class_annotation(struct validator *validator, const struct route *ingress)
{
	const struct route *field = select_one(validator, ingress, "spec.ingressClassName");
	const struct route *annotation = select_one(validator, ingress, CLASS_ANNOTATION);

	if (field && annotation && !str_eq(route_text(field), route_text(annotation)))
		refuse(validator, annotation, field, "remove the annotation",
		       "differs from `ingressClassName`");
}

static const struct rule one_class[] = {
	{CLASS_ANNOTATION, BEFORE(28), WHEN("spec.ingressClassName"), FORBIDDEN},
	{SELF, CHECK(check_class_annotation)},
	{0},
};

const struct rule ingress_rules[] = {
	{"spec", REQUIRED, AT_LEAST_ONE("rules defaultBackend"), RULES(ingress_spec)},
	{"spec.rules[].http", RULES(http_rule)},
	{"spec.rules[].http.paths[].pathType", REQUIRED},
	{"spec.defaultBackend spec.rules[].http.paths[].backend", RULES(backend)},
	{"spec.tls[].secretName", IS(dns_subdomain)},
	{SELF, RULES(one_class)},
	{0},
};

/* A beta version does not look into a rule whose host is a wildcard. */
static void check_beta_rule(struct validator *validator, const struct route *rule)
{
	static const struct rule rows[] = {
		{"http", RULES(http_rule)},
		{"http.paths[].backend", RULES(beta_backend)},
		{0},
	};

	if (!str_has_char(select_text(validator, rule, "host"), '*'))
		apply_rules(validator, rule, rows);
}

const struct rule beta_ingress_rules[] = {
	{"spec", REQUIRED, AT_LEAST_ONE("rules backend"), RULES(ingress_spec)},
	{"spec.rules[]", CHECK(check_beta_rule)},
	{"spec.backend", RULES(beta_backend)},
	{SELF, RULES(one_class)},
	{0},
};

static const struct rule class_parameters[] = {
	{SELF, RULES(typed_reference)},
	{"scope", SINCE(22), NOT_EMPTY, ONE_OF("Cluster Namespace")},
	{"namespace", SINCE(22), WHEN("scope=Namespace"), REQUIRED, IS(dns_label)},
	{"namespace", SINCE(22), UNLESS("scope=Namespace"), FORBIDDEN},
	{0},
};

static const struct text_format controller_length = {.max_length = 250};

const struct rule ingress_class_rules[] = {
	{"spec", REQUIRED},
	{"spec.controller", REQUIRED, IS(domain_prefixed_path)},
	{"spec.controller", IS(controller_length)},
	{"spec.parameters", RULES(class_parameters)},
	{0},
};

static void check_end_port(struct validator *validator, const struct route *end)
{
	const struct route *port = select_one(validator, end->outer, "port");
	int64_t first, last;

	if (!port || node_is_string(port->node))
		refuse(validator, end, port, "set `port` to the first number of the range",
		       "needs a `port` that is a number");
	else if (route_integer(port, &first) && route_integer(end, &last) && last < first)
		refuse(validator, end, port, "raise it", "is below `port`");
}

static const struct rule policy_port[] = {
	{"protocol", NOT_EMPTY, PROTOCOL},
	{"port", NOT_EMPTY, PORT_NUMBER, IS(port_name)},
	{"endPort", SINCE(22), PORT_NUMBER, CHECK(check_end_port)},
	{0},
};

static void check_exception(struct validator *validator, const struct route *exception)
{
	const struct route *cidr = select_one(validator, exception->outer->outer, "cidr");
	struct cidr whole, part;

	if (!cidr_parse(route_text(cidr), IP_LENIENT, &whole) ||
	    !cidr_parse(route_text(exception), IP_LENIENT, &part))
		return;
	if (!cidr_contains(&whole, &part.ip) || part.prefix_length <= whole.prefix_length)
		refuse(validator, exception, cidr,
		       "use a smaller range inside `cidr`, or remove it",
		       "is not a part of `cidr`");
}

static const struct rule policy_peer[] = {
	{SELF, AT_LEAST_ONE("podSelector namespaceSelector ipBlock")},
	{"podSelector namespaceSelector", RULES(label_selector)},
	{"podSelector namespaceSelector", WHEN("ipBlock"), FORBIDDEN,
	 HINT("make it a separate item of the list")},
	{"ipBlock.cidr", REQUIRED, IS(cidr_range)},
	{"ipBlock.except[]", IS(cidr_range), CHECK(check_exception)},
	{0},
};

const struct rule network_policy_rules[] = {
	{"spec.podSelector", RULES(label_selector)},
	{"spec.ingress[].ports[] spec.egress[].ports[]", RULES(policy_port)},
	{"spec.ingress[].from[] spec.egress[].to[]", RULES(policy_peer)},
	{"spec.policyTypes", MAX_ITEMS(2)},
	{"spec.policyTypes[]", ONE_OF("Ingress Egress")},
	{0},
};

const struct rule service_cidr_rules[] = {
	{"spec", REQUIRED},
	{"spec.cidrs", REQUIRED, MAX_ITEMS(2)},
	{"spec.cidrs[]", IS(cidr_range), UNIQUE},
	{0},
};
