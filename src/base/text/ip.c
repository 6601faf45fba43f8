#include "base/text/ip.h"

#include <arpa/inet.h>
#include <limits.h>

#include "base/core/ascii.h"

static const uint8_t mapped_ipv4_prefix[IPV6_BYTES - IPV4_BYTES] = {[10] = 0xff, [11] = 0xff};

static bool is_mapped_ipv4(const struct ip *ip)
{
	return memcmp(ip->bytes, mapped_ipv4_prefix, sizeof(mapped_ipv4_prefix)) == 0;
}

static bool has_leading_zero(struct str number)
{
	return number.len > 1 && number.ptr[0] == '0' && ascii_hex_value(number.ptr[1]) >= 0;
}

bool ip_parse(struct str text, enum ip_syntax syntax, struct ip *ip)
{
	char plain[INET6_ADDRSTRLEN];
	size_t len = 0;

	for (size_t i = 0; i < text.len; i++) {
		bool starts_number = !len || plain[len - 1] == '.' || plain[len - 1] == ':';

		if (syntax == IP_LENIENT && starts_number && has_leading_zero(str_skip(text, i)))
			continue;
		if (!text.ptr[i] || len + 1 == sizeof(plain))
			return false;
		plain[len++] = text.ptr[i];
	}
	plain[len] = '\0';
	*ip = (struct ip){.size = str_has_char(text, ':') ? IPV6_BYTES : IPV4_BYTES};
	return inet_pton(ip->size == IPV6_BYTES ? AF_INET6 : AF_INET, plain, ip->bytes) == 1 &&
	       (syntax == IP_LENIENT || !is_mapped_ipv4(ip));
}

bool cidr_parse(struct str text, enum ip_syntax syntax, struct cidr *cidr)
{
	struct str address, length;
	int64_t bits;

	if (!str_cut(text, '/', &address, &length) || !ip_parse(address, syntax, &cidr->ip) ||
	    !str_to_int(length, &bits) || !ascii_is_digit(length.ptr[0]) ||
	    (syntax == IP_STRICT && has_leading_zero(length)))
		return false;
	cidr->prefix_length = (uint8_t)bits;
	return bits <= (int64_t)cidr->ip.size * CHAR_BIT;
}

struct str ip_format(struct arena *arena, const struct ip *ip)
{
	char text[INET6_ADDRSTRLEN] = "";
	const uint8_t *last = ip->bytes + sizeof(mapped_ipv4_prefix);

	inet_ntop(ip->size == IPV6_BYTES ? AF_INET6 : AF_INET, ip->bytes, text, sizeof(text));
	/* The C library writes `::102:304` in the obsolete form `::1.2.3.4`. */
	if (ip->size == IPV6_BYTES && strchr(text, '.') && !is_mapped_ipv4(ip))
		return str_format(arena, "::%x:%x", last[0] << CHAR_BIT | last[1],
				  last[2] << CHAR_BIT | last[3]);
	return str_copy(arena, str_from(text));
}

struct ip cidr_network(const struct cidr *cidr)
{
	struct ip network = cidr->ip;

	for (size_t bit = cidr->prefix_length; bit < (size_t)network.size * CHAR_BIT; bit++)
		network.bytes[bit / CHAR_BIT] &= (uint8_t) ~(0x80U >> bit % CHAR_BIT);
	return network;
}

bool cidr_contains(const struct cidr *cidr, const struct ip *ip)
{
	struct ip ours = cidr_network(cidr);
	struct ip theirs = cidr_network(&(struct cidr){*ip, cidr->prefix_length});

	return memcmp(&ours, &theirs, sizeof(ours)) == 0;
}
