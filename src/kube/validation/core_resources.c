/* Requests and limits. */
#include "base/text/dns_name.h"
#include "kube/rules/quantities.h"
#include "kube/validation/tables.h"

static bool is_huge_pages(struct str name)
{
	return str_starts_with(name, STR("hugepages-"));
}

/* A resource that a device plugin or an operator offers, such as example.com/gpu. */
static bool is_extended(struct str name)
{
	return str_has_char(name, '/') && !str_contains(name, STR("kubernetes.io/")) &&
	       !str_starts_with(name, STR("requests."));
}

bool can_overcommit(struct str name)
{
	return !is_extended(name) && !is_huge_pages(name);
}

static bool is_container_resource_name(struct str name)
{
	if (is_among_words(name, "cpu memory ephemeral-storage"))
		return true;
	return is_qualified_name(name) && (is_huge_pages(name) || is_extended(name) ||
					   str_contains(name, STR("kubernetes.io/")));
}

const struct text_format container_resource_name = {
	"a resource of a container",
	"use `cpu`, `memory`, `ephemeral-storage`, `hugepages-SIZE`, or a name with a domain, such "
	"as `example.com/gpu`",
	is_container_resource_name,
};

#define COUNTED_RESOURCES                                                         \
	"pods resourcequotas services replicationcontrollers secrets configmaps " \
	"persistentvolumeclaims services.nodeports services.loadbalancers"

static bool is_any_resource_name(struct str name)
{
	struct str plain = name;
	bool is_request = str_strip_prefix(&plain, STR("requests."));
	bool is_limit = !is_request && str_strip_prefix(&plain, STR("limits."));

	return is_qualified_name(name) &&
	       (str_has_char(name, '/') || is_among_words(name, COUNTED_RESOURCES) ||
		is_among_words(plain, "cpu memory ephemeral-storage") ||
		(!is_limit && (str_is(plain, "storage") || is_huge_pages(plain))));
}

const struct text_format any_resource_name = {
	"the name of a resource",
	"use a standard name such as `requests.cpu` or `pods`, or one with a `/`, such as "
	"`count/deployments.apps`",
	is_any_resource_name,
};

void check_resource_amount(struct validator *validator, const struct route *amount)
{
	struct str name = node_text(amount->key);
	struct quantity quantity;

	check_not_negative(validator, amount);
	if (route_quantity(amount, &quantity) && quantity.nanos &&
	    (is_extended(name) || is_among_words(name, COUNTED_RESOURCES)))
		refuse(validator, amount, NULL, "use a whole number", "cannot be divided");
}

static void check_page_multiple(struct validator *validator, const struct route *amount)
{
	struct str size = node_text(amount->key);
	struct quantity page, quantity;

	if (!str_strip_prefix(&size, STR("hugepages-")) || !route_quantity(amount, &quantity))
		return;
	if (!quantity_parse(size, &page) || page.units <= 0 || page.nanos)
		refuse_key(validator, amount, "write it as `hugepages-2Mi`",
			   "does not end in the size of a page");
	else if (!quantity.nanos && quantity.units % page.units)
		refuse(validator, amount, NULL, "use a multiple of the size of a page",
		       "is not a whole number of pages");
}

const struct rule container_resource_list[] = {
	{SELF, KEYS(container_resource_name)},
	{"*", CHECK(check_resource_amount)},
	{"*", SINCE(22), CHECK(check_page_multiple)},
	{0},
};

static void check_request(struct validator *validator, const struct route *request)
{
	struct str name = node_text(request->key);
	const struct route *limits = select_one(validator, request->outer->outer, "limits");
	const struct route *limit = select_field(validator, limits, name);

	if (quantity_exceeds(request, limit))
		refuse(validator, request, limit, "lower the request, or raise the limit",
		       "has a request above its limit");
	else if (!can_overcommit(name) && (!limit || quantity_exceeds(limit, request)))
		refuse(validator, request, limit, "give it a limit that equals the request",
		       "cannot be overcommitted, but its request and limit differ");
}

static void check_huge_pages(struct validator *validator, const struct route *resources)
{
	struct route_list amounts = select_all(validator, resources, "limits.* requests.*");
	const struct route *pages = NULL;

	ARRAY_EACH(amount, &amounts) {
		if (is_among_words(node_text(amount->key), "cpu memory"))
			return;
		if (is_huge_pages(node_text(amount->key)))
			pages = amount;
	}
	if (pages)
		refuse(validator, pages, NULL, "add a request or a limit for `cpu` or `memory`",
		       "cannot be the only kind of resource");
}

const struct rule resource_requirements[] = {
	{"limits requests", RULES(container_resource_list)},
	{"requests.*", CHECK(check_request)},
	{SELF, CHECK(check_huge_pages)},
	{"claims[].name", REQUIRED},
	{"claims[].request", IS(dns_label)},
	{"claims[]", UNIQUE_BY("name request")},
	{0},
};

static bool is_pod_resource_name(struct str name)
{
	return is_among_words(name, "cpu memory") || is_huge_pages(name);
}

static const struct text_format pod_resource_name = {
	"a resource of a whole pod",
	"use `cpu`, `memory` or `hugepages-SIZE`, or move it to a container",
	is_pod_resource_name,
};

const struct rule pod_resource_requirements[] = {
	{"limits requests", KEYS(pod_resource_name)},
	{"claims", FORBIDDEN},
	{SELF, RULES(resource_requirements)},
	{0},
};
