/*
 * Proxies from the environment, by the rules of Go programs such as kustomize and kubectl.
 * libcurl's own differ: it ignores HTTP_PROXY, obeys ALL_PROXY and sends loopback to the proxy.
 */
#ifndef KUSTC_IO_NET_PROXY_H
#define KUSTC_IO_NET_PROXY_H

#include "io/net/url.h"

/* Returns the proxy that HTTPS_PROXY or HTTP_PROXY, and NO_PROXY, give for `url`; "" for none. */
struct str proxy_from_environment(struct arena *arena, const struct url *url);

/* Whether `url` is on loopback or matches `no_proxy`, a list of domains, addresses and ranges. */
bool proxy_is_bypassed(struct arena *arena, const struct url *url, struct str no_proxy);

/* Spells out the scheme and the port that Go assumes, since libcurl would assume port 1080. */
struct str proxy_spelt_for_libcurl(struct arena *arena, struct str proxy);

#endif
