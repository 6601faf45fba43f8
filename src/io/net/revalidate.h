/* Asking a server whether a body that it sent earlier is still current. */
#ifndef KUSTC_IO_NET_REVALIDATE_H
#define KUSTC_IO_NET_REVALIDATE_H

#include "io/net/http.h"

/*
 * A text to store with the body of a reply, for `known_version` of a later request; "" if the reply
 * cannot be revalidated. It does not reveal the URL.
 */
struct str revalidate_version(struct arena *arena, const struct http_response *response);

/* The header that asks `url` for a body other than `version`; "" if another URL has sent that. */
struct str revalidate_header(struct arena *arena, struct str version, struct str url);

#endif
