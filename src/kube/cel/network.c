/* URLs, IP addresses and CIDR ranges. */
#include "base/core/ascii.h"
#include "base/core/escape.h"
#include "base/core/map.h"
#include "base/core/memory.h"
#include "base/text/uri.h"
#include "kube/cel/functions.h"

static struct cel_value is_url(const struct cel_call *call)
{
	return cel_bool(uri_is_valid(call->args[0].text));
}

static struct cel_value to_url(const struct cel_call *call)
{
	return uri_is_valid(call->args[0].text)
		       ? (struct cel_value){CEL_URL, .text = call->args[0].text}
		       : cel_error("a string is not a URL");
}

static struct cel_value url_scheme(const struct cel_call *call)
{
	return cel_string(str_lower(call->run->arena, uri_split(call->args[0].text).scheme));
}

static struct cel_value url_port(const struct cel_call *call)
{
	return cel_string(uri_split(call->args[0].text).port);
}

/* The variant says whether to keep the port and the brackets. */
static struct cel_value url_host(const struct cel_call *call)
{
	struct uri uri = uri_split(call->args[0].text);
	struct str host = uri.host;

	if (!call->variant) {
		host.len -= uri.port.len;
		str_strip_suffix(&host, STR(":"));
		if (str_ends_with(host, STR("]")) && str_strip_prefix(&host, STR("[")))
			host.len--;
	}
	return uri_decode(call->run->arena, host, &host) ? cel_string(host) : cel_unknown();
}

static bool is_plain_in_path(char c)
{
	return ascii_is_alphanumeric(c) || str_has_char(STR("-_.~$&+,/:;=@"), c);
}

/* A path stays as it was written, unless it has a character that must be escaped. */
static struct cel_value url_escaped_path(const struct cel_call *call)
{
	struct str path = uri_split(call->args[0].text).path;
	struct buf escaped = {0};
	size_t plain = 0;

	while (plain < path.len && (is_plain_in_path(path.ptr[plain]) ||
				    str_has_char(STR("!'()*[]%"), path.ptr[plain])))
		plain++;
	if (plain == path.len)
		return cel_string(path);
	if (!uri_decode(call->run->arena, path, &path))
		return cel_unknown();
	buf_add_percent_encoded(&escaped, path, is_plain_in_path);
	return cel_string(buf_finish(&escaped, call->run->arena));
}

static bool decode_query_part(struct arena *arena, struct str *part)
{
	char *spaced = arena_copy(arena, part->ptr, part->len);

	for (size_t i = 0; i < part->len; i++)
		if (spaced[i] == '+')
			spaced[i] = ' ';
	return !str_has_char(*part, ';') &&
	       uri_decode(arena, (struct str){spaced, part->len}, part);
}

/* Gives a map from each name to the list of its values. A malformed pair is left out. */
static struct cel_value url_query(const struct cel_call *call)
{
	struct arena *arena = call->run->arena;
	struct str rest = uri_split(call->args[0].text).query;
	struct str_list names = {0};
	struct map values_by_name = {0};
	struct cel_values pairs = {0};

	while (rest.len && cel_spend(call->run, 4)) {
		struct str pair, name, value;

		str_cut(rest, '&', &pair, &rest);
		str_cut(pair, '=', &name, &value);
		if (!pair.len || !decode_query_part(arena, &name) ||
		    !decode_query_part(arena, &value))
			continue;

		struct cel_values *values = map_get(&values_by_name, name);

		if (!values) {
			values = ARENA_NEW(arena, struct cel_values);
			map_put(arena, &values_by_name, name, values);
			ARRAY_PUSH(arena, &names, name);
		}
		ARRAY_PUSH(arena, values, cel_string(value));
	}
	ARRAY_EACH(name, &names) {
		ARRAY_PUSH(arena, &pairs, cel_string(*name));
		ARRAY_PUSH(arena, &pairs, cel_list(map_get(&values_by_name, *name)));
	}
	return cel_map(&pairs);
}

/* Reads a string as `kind`, which is CEL_IP or CEL_CIDR. Any other value stays as it is. */
static struct cel_value parse_address(struct cel_value value, int kind)
{
	struct cel_value address = {(enum cel_kind)kind, .cidr = {{{0}}}};

	if (value.kind != CEL_STRING)
		return value;
	if (kind == CEL_IP)
		return ip_parse(value.text, IP_STRICT, &address.cidr.ip)
			       ? address
			       : cel_error("a string is not an IP address");
	return cidr_parse(value.text, IP_STRICT, &address.cidr)
		       ? address
		       : cel_error("a string is not a CIDR range");
}

static struct cel_value to_address(const struct cel_call *call)
{
	return parse_address(call->args[0], call->variant);
}

static struct cel_value is_address(const struct cel_call *call)
{
	return cel_bool(!cel_is_fault(to_address(call)));
}

static struct cel_value is_canonical(const struct cel_call *call)
{
	struct cel_value ip = parse_address(call->args[0], CEL_IP);

	if (cel_is_fault(ip))
		return ip;
	return cel_bool(str_eq(ip_format(call->run->arena, &ip.cidr.ip), call->args[0].text));
}

static struct cel_value ip_family(const struct cel_call *call)
{
	return cel_int(call->args[0].cidr.ip.size == IPV4_BYTES ? 4 : 6);
}

enum address_class {
	UNSPECIFIED,
	LOOPBACK,
	LINK_LOCAL_UNICAST,
	LINK_LOCAL_MULTICAST,
	OTHER_MULTICAST,
	GLOBAL_UNICAST,
};

static enum address_class class_of(struct ip ip)
{
	static const struct {
		const char *range;
		enum address_class class;
	} ranges[] = {
		{"0.0.0.0/32", UNSPECIFIED},
		{"::/128", UNSPECIFIED},
		{"127.0.0.0/8", LOOPBACK},
		{"::1/128", LOOPBACK},
		{"169.254.0.0/16", LINK_LOCAL_UNICAST},
		{"fe80::/10", LINK_LOCAL_UNICAST},
		{"224.0.0.0/24", LINK_LOCAL_MULTICAST},
		{"ff02::/16", LINK_LOCAL_MULTICAST},
		{"224.0.0.0/4", OTHER_MULTICAST},
		{"255.255.255.255/32", OTHER_MULTICAST},
		{"ff00::/8", OTHER_MULTICAST},
	};
	struct cidr range;

	/* The flags of an IPv6 multicast address have no bearing on its scope. */
	if (ip.size == IPV6_BYTES && ip.bytes[0] == UINT8_MAX)
		ip.bytes[1] &= 0x0f;
	for (size_t i = 0; i < COUNT_OF(ranges); i++)
		if (cidr_parse(str_from(ranges[i].range), IP_STRICT, &range) &&
		    cidr_contains(&range, &ip))
			return ranges[i].class;
	return GLOBAL_UNICAST;
}

static struct cel_value is_of_class(const struct cel_call *call)
{
	return cel_bool((int)class_of(call->args[0].cidr.ip) == call->variant);
}

static struct cel_value range_contains(const struct cel_call *call)
{
	const struct cidr *range = &call->args[0].cidr;
	struct cel_value inner = parse_address(call->args[1], call->variant);

	if (cel_is_fault(inner))
		return inner;
	return cel_bool(cidr_contains(range, &inner.cidr.ip) &&
			(inner.kind == CEL_IP || inner.cidr.prefix_length >= range->prefix_length));
}

static struct cel_value range_ip(const struct cel_call *call)
{
	return (struct cel_value){CEL_IP, .cidr = {call->args[0].cidr.ip}};
}

static struct cel_value range_masked(const struct cel_call *call)
{
	struct cel_value masked = call->args[0];

	masked.cidr.ip = cidr_network(&masked.cidr);
	return masked;
}

static struct cel_value range_prefix_length(const struct cel_call *call)
{
	return cel_int(call->args[0].cidr.prefix_length);
}

const struct cel_function cel_network_functions[] = {
	{STR_INIT("isURL"), "s", is_url},
	{STR_INIT("url"), "s", to_url},
	{STR_INIT("getScheme"), ".U", url_scheme},
	{STR_INIT("getHost"), ".U", url_host, true},
	{STR_INIT("getHostname"), ".U", url_host, false},
	{STR_INIT("getPort"), ".U", url_port},
	{STR_INIT("getEscapedPath"), ".U", url_escaped_path},
	{STR_INIT("getQuery"), ".U", url_query},
	{STR_INIT("isIP"), "s", is_address, CEL_IP},
	{STR_INIT("ip"), "s", to_address, CEL_IP},
	{STR_INIT("ip.isCanonical"), "s", is_canonical},
	{STR_INIT("family"), ".I", ip_family},
	{STR_INIT("isUnspecified"), ".I", is_of_class, UNSPECIFIED},
	{STR_INIT("isLoopback"), ".I", is_of_class, LOOPBACK},
	{STR_INIT("isLinkLocalUnicast"), ".I", is_of_class, LINK_LOCAL_UNICAST},
	{STR_INIT("isLinkLocalMulticast"), ".I", is_of_class, LINK_LOCAL_MULTICAST},
	{STR_INIT("isGlobalUnicast"), ".I", is_of_class, GLOBAL_UNICAST},
	{STR_INIT("isCIDR"), "s", is_address, CEL_CIDR},
	{STR_INIT("cidr"), "s", to_address, CEL_CIDR},
	{STR_INIT("containsIP"), ".Cs", range_contains, CEL_IP},
	{STR_INIT("containsIP"), ".CI", range_contains, CEL_IP},
	{STR_INIT("containsCIDR"), ".Cs", range_contains, CEL_CIDR},
	{STR_INIT("containsCIDR"), ".CC", range_contains, CEL_CIDR},
	{STR_INIT("ip"), ".C", range_ip},
	{STR_INIT("masked"), ".C", range_masked},
	{STR_INIT("prefixLength"), ".C", range_prefix_length},
	{.call = NULL},
};
