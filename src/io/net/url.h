/* The parts of a URL, and query values as Go's net/url reads them. */
#ifndef KUSTC_IO_NET_URL_H
#define KUSTC_IO_NET_URL_H

#include "base/core/str.h"

/* Each part borrows from the text, undecoded. */
struct url {
	struct str scheme; /* without "://" */
	struct str userinfo; /* without "@" */
	struct str host_and_port;
	struct str host; /* an IPv6 address keeps its brackets */
	struct str port; /* as written, or the default of http and https */
	struct str rest; /* path, query and fragment */
};

/* Accepts any text. If there is no "://", the scheme is "". */
struct url url_split(struct str text);

/* Whether the text starts with http:// or https://, in any case. */
bool url_is_http(struct str text);

static inline bool url_is_https(struct str text)
{
	return str_eq_ignoring_case(url_split(text).scheme, STR("https"));
}

/* The host without brackets. */
struct str url_bare_host(const struct url *url);

/* The URL for messages: credentials in its user info or its query are hidden. */
struct str url_redacted(struct arena *arena, struct str text);

/* The first value of `name`, decoded. "" if there is none, or any part of `query` is malformed. */
struct str url_query_value(struct arena *arena, struct str query, const char *name);

#endif
