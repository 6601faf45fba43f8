/* The headers of an HTTP reply that kustc has a use for. */
#ifndef KUSTC_IO_NET_HEADERS_H
#define KUSTC_IO_NET_HEADERS_H

#include "base/core/str.h"

struct http_headers {
	struct str content_encoding, retry_after, etag, last_modified, date;
	bool no_store; /* Cache-Control forbids keeping the body */
};

/* Takes in one line of a reply's head. What it keeps is copied to `arena`. */
void http_headers_read(struct arena *arena, struct http_headers *headers, struct str line);

#endif
