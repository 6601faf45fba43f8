#include "io/net/proxy.h"

#include <arpa/inet.h>
#include <limits.h>
#include <stdlib.h>

struct address {
	unsigned char bytes[sizeof(struct in6_addr)];
	int64_t bits; /* 0 if the text was no address */
};

static struct address parse_address(struct arena *arena, struct str text)
{
	const char *c_string = str_copy(arena, text).ptr;
	struct address address = {0};

	if (inet_pton(AF_INET, c_string, address.bytes) == 1)
		address.bits = sizeof(struct in_addr) * CHAR_BIT;
	else if (inet_pton(AF_INET6, c_string, address.bytes) == 1)
		address.bits = sizeof(struct in6_addr) * CHAR_BIT;
	return address;
}

/* `range` is an address, with or without "/BITS". */
static bool is_in_range(struct arena *arena, const struct address *address, struct str range)
{
	struct str first, length;
	int64_t bits = address->bits;

	if (str_cut(range, '/', &first, &length) && !str_to_int(length, &bits))
		return false;

	struct address network = parse_address(arena, first);

	if (!network.bits || network.bits != address->bits || bits < 0 || bits > address->bits)
		return false;
	for (int64_t bit = 0; bit < bits; bit++) {
		unsigned difference =
			network.bytes[bit / CHAR_BIT] ^ address->bytes[bit / CHAR_BIT];

		if (difference >> (CHAR_BIT - 1 - bit % CHAR_BIT))
			return false;
	}
	return true;
}

/* "a.org" covers itself and its subdomains; ".a.org" and "*.a.org" cover only the subdomains. */
static bool is_in_domain(struct str host, struct str domain)
{
	if (str_starts_with(domain, STR("*.")))
		domain = str_skip(domain, 1);
	if (!domain.len || !str_strip_suffix(&host, domain))
		return false;
	return domain.ptr[0] == '.' || !host.len || str_ends_with(host, STR("."));
}

bool proxy_is_bypassed(struct arena *arena, const struct url *url, struct str no_proxy)
{
	struct str host = str_lower(arena, url_bare_host(url));
	struct address address = parse_address(arena, host);

	if (str_is(host, "localhost") || is_in_range(arena, &address, STR("127.0.0.0/8")) ||
	    is_in_range(arena, &address, STR("::1")))
		return true;

	struct str_list entries = str_split(arena, str_lower(arena, no_proxy), STR(","));

	ARRAY_EACH(item, &entries) {
		struct str entry = str_trim(*item);
		struct url parts = url_split(entry);

		if (str_is(entry, "*") || is_in_range(arena, &address, entry))
			return true;
		if (parts.rest.len || (parts.port.len && !str_eq(parts.port, url->port)))
			continue;
		if (address.bits ? is_in_range(arena, &address, url_bare_host(&parts))
				 : is_in_domain(host, parts.host))
			return true;
	}
	return false;
}

static struct str either_variable(const char *upper_name, const char *lower_name)
{
	return str_or(str_from(getenv(upper_name)), str_from(getenv(lower_name)));
}

struct str proxy_from_environment(struct arena *arena, const struct url *url)
{
	struct str proxy = str_eq_ignoring_case(url->scheme, STR("https"))
				   ? either_variable("HTTPS_PROXY", "https_proxy")
				   : either_variable("HTTP_PROXY", "http_proxy");

	if (!proxy.len || proxy_is_bypassed(arena, url, either_variable("NO_PROXY", "no_proxy")))
		return STR("");
	return proxy;
}

struct str proxy_spelt_for_libcurl(struct arena *arena, struct str proxy)
{
	if (!url_split(proxy).scheme.len)
		proxy = str_concat(arena, STR("http://"), proxy);

	/* Go lets a SOCKS proxy resolve host names, which libcurl spells socks5h. */
	if (str_strip_prefix_ignoring_case(&proxy, STR("socks5://")))
		return str_concat(arena, STR("socks5h://"), proxy);

	struct url url = url_split(proxy);
	struct str before_host = str_slice(proxy, 0, (size_t)(url.host.ptr - proxy.ptr));

	if (!url_is_http(proxy))
		return proxy;
	return str_format(arena, "%.*s%.*s:%.*s%.*s", STR_ARG(before_host), STR_ARG(url.host),
			  STR_ARG(url.port), STR_ARG(url.rest));
}
