/* IP addresses and CIDR ranges, as Kubernetes reads them. */
#ifndef KUSTC_BASE_TEXT_IP_H
#define KUSTC_BASE_TEXT_IP_H

#include "base/core/str.h"

enum { IPV4_BYTES = 4, IPV6_BYTES = 16 };

struct ip {
	uint8_t bytes[IPV6_BYTES]; /* zero from `size` on */
	uint8_t size; /* IPV4_BYTES or IPV6_BYTES */
};

struct cidr {
	struct ip ip; /* as written, so it may have bits beyond the prefix */
	uint8_t prefix_length;
};

enum ip_syntax {
	IP_STRICT, /* no leading zero in a decimal number, and no `::ffff:1.2.3.4` */
	IP_LENIENT, /* allows both, as the older fields of the API do */
};

/* Neither accepts a zone, such as `%eth0`. */
bool ip_parse(struct str text, enum ip_syntax syntax, struct ip *ip);
bool cidr_parse(struct str text, enum ip_syntax syntax, struct cidr *cidr);

/* The canonical spelling of RFC 5952, in `arena`. */
struct str ip_format(struct arena *arena, const struct ip *ip);

/* The first address of the range. */
struct ip cidr_network(const struct cidr *cidr);

/* False if the families differ. */
bool cidr_contains(const struct cidr *cidr, const struct ip *ip);

#endif
