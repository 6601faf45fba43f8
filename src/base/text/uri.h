/* URIs as an API server validates them, which is as Go's url.ParseRequestURI does. */
#ifndef KUSTC_BASE_TEXT_URI_H
#define KUSTC_BASE_TEXT_URI_H

#include "base/core/str.h"

/* Each part borrows from the text, undecoded. */
struct uri {
	struct str scheme;
	struct str host; /* with its port, and with the brackets of an IPv6 address */
	struct str port;
	struct str path, query;
};

/* Whether the text has a scheme or starts with `/`, and is well formed. */
bool uri_is_valid(struct str text);

/* Splits a valid URI. The fragment is dropped. */
struct uri uri_split(struct str text);

/* Undoes %XX into `arena`. Returns false for a `%` without two hexadecimal digits. */
bool uri_decode(struct arena *arena, struct str text, struct str *decoded);

#endif
