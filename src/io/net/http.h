/* GET over HTTP and HTTPS. Any thread may use it. No message shows a credential. */
#ifndef KUSTC_IO_NET_HTTP_H
#define KUSTC_IO_NET_HTTP_H

#include "base/diag/diag.h"

struct libcurl;

/* Certificates and the key are PEM text. Zeroed, it verifies by the system's authorities. */
struct http_tls {
	struct str authority; /* trusted instead of the system's */
	struct str certificate, key; /* the client's */
	struct str server_name; /* sent and verified in place of the URL's host */
	bool insecure;
};

/* Only `url` is required. */
struct http_request {
	struct str url;
	struct str_list headers; /* "Name: value" */
	struct http_tls tls;
	struct str proxy; /* instead of the environment's */
	int64_t timeout_ms; /* for each transfer; without it, only a silent server is given up on */
	bool private; /* it carries credentials, so a redirect may not leave the server */
	struct pos pos; /* blamed for a failure */
};

struct http_response {
	long status;
	struct str body; /* followed by a NUL */
	bool untrusted; /* the request failed because the server's certificate did not verify */
};

/* Follows redirects. Any status is a success; no answer, or one past LIMIT_FILE_BYTES, is not. */
bool http_get(const struct libcurl *curl, struct arena *arena, struct diag *diag,
	      const struct http_request *request, struct http_response *response);

static inline bool http_is_success(const struct http_response *response)
{
	return response->status / 100 == 2;
}

/* For messages: "404 Not Found". */
struct str http_status_text(struct arena *arena, long status);

#endif
