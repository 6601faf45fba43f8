/* The former names of Services in URLs and other addresses, which kustomize never edits. */
#include "base/core/ascii.h"
#include "tools/mistakes/rules.h"

/* A run of characters that could be a host name, and what stands around it. */
struct address {
	struct str name, namespace; /* the first two labels */
	struct str domain; /* the rest */
	struct str port; /* the digits after a colon */
	bool is_in_url;
	bool is_whole; /* there is nothing else in the text but a port */
};

static bool is_host_character(char c)
{
	return ascii_is_alphanumeric(c) || c == '-' || c == '.' || c == '_';
}

static struct address address_at(struct str text, size_t start, size_t end)
{
	struct str before = str_slice(text, 0, start), after = str_skip(text, end);
	struct address address = {0};

	str_cut(str_slice(text, start, end), '.', &address.name, &address.domain);
	str_cut(address.domain, '.', &address.namespace, &address.domain);
	if (str_strip_prefix(&after, STR(":"))) {
		address.port.ptr = after.ptr;
		while (address.port.len < after.len && ascii_is_digit(after.ptr[address.port.len]))
			address.port.len++;
		after = str_skip(after, address.port.len);
		/* What stands before any other colon is a user, a scheme or an image. */
		if (!address.port.len || (after.len && is_host_character(after.ptr[0])))
			return (struct address){0};
	}
	if (str_starts_with(after, STR("@")) || str_starts_with(after, STR("$")))
		return (struct address){0};
	address.is_in_url = str_ends_with(before, STR("http://")) ||
			    str_ends_with(before, STR("https://")) ||
			    (str_ends_with(before, STR("://")) && address.port.len);
	address.is_whole = !before.len && !after.len;
	return address;
}

static const struct object *find_changed(const struct cluster *cluster, struct object_name name,
					 bool gives_namespace)
{
	if (cluster_find(cluster, name))
		return NULL;

	const struct object *renamed = cluster_find_renamed(cluster, name);

	return renamed || !gives_namespace ? renamed : cluster_find_moved(cluster, name);
}

/* Many words are also the name of a Service, so something must show that this one is a host. */
static bool is_meant_as_host(struct inspection *inspection, const struct host_text *text,
			     const struct address *address, const struct object *service)
{
	/* A Service that has no namespace yet may not end up in the one that is named. */
	if (address->namespace.len && !service->namespace.len)
		return false;
	return address->domain.len || address->is_in_url || (text->is_host && address->is_whole) ||
	       (address->port.len &&
		find_item(inspection, spec_get(service->resource, STR("ports")), STR("port"),
			  address->port));
}

static void check_address(struct inspection *inspection, const struct host_text *text,
			  struct address address)
{
	struct object_name name = {STR("Service"),
				   str_or(address.namespace, home_namespace(text->resource)),
				   address.name};

	if (!name.name.len || (address.domain.len && !str_is(address.domain, "svc") &&
			       !str_starts_with(address.domain, STR("svc."))))
		return;

	const struct object *service =
		find_changed(inspection->cluster, name, address.namespace.len);

	if (!service || !is_meant_as_host(inspection, text, &address, service))
		return;
	if (str_eq(service->name, name.name))
		finding_at(inspection->diag, STALE_REFERENCE, node_pos(text->node),
			   "the Service `%.*s` was moved to the namespace `%.*s`, but this address "
			   "has its former one",
			   STR_ARG(quotable(text->node, name.name)), STR_ARG(service->namespace));
	else
		finding_at(inspection->diag, STALE_REFERENCE, node_pos(text->node),
			   "the Service `%.*s` was renamed to `%.*s`, but this address was not",
			   STR_ARG(quotable(text->node, name.name)), STR_ARG(service->name));
	diag_hint(inspection->diag, "kustomize follows no name within an address; write the new "
				    "one, or copy it here with `replacements`");
	point_at_object(inspection, service);
}

void report_hosts(struct inspection *inspection, const struct scan *scan)
{
	if (!inspection->cluster->has_changed_service)
		return;
	ARRAY_EACH(each, &scan->host_texts) {
		struct str text = node_value(each->node);

		if (!each->is_host && !str_has_char(text, ':') && !str_contains(text, STR(".svc")))
			continue;
		turn_to(inspection, each->resource);
		for (size_t start = 0, end = 0; start < text.len; start = ++end) {
			while (end < text.len && is_host_character(text.ptr[end]))
				end++;
			if (end > start)
				check_address(inspection, each, address_at(text, start, end));
		}
	}
}
