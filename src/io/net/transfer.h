/* One request and its reply, through libcurl. Only http.c uses this. */
#ifndef KUSTC_IO_NET_TRANSFER_H
#define KUSTC_IO_NET_TRANSFER_H

#include "io/net/http.h"

/*
 * Sends `request` to `*url`, which a redirect may have put in place of the request's own. Sets
 * `*url` to where the reply redirects, or to "".
 */
bool transfer_run(const struct libcurl *curl, struct arena *arena, struct diag *diag,
		  const struct http_request *request, struct str *url,
		  struct http_response *response);

#endif
