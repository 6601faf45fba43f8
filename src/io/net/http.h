/* GET over HTTP and HTTPS. Any thread may use it. No message shows a credential. */
#ifndef KUSTC_IO_NET_HTTP_H
#define KUSTC_IO_NET_HTTP_H

#include "base/diag/diag.h"
#include "io/net/headers.h"

struct libcurl;

/* Certificates and the key are PEM text. A zeroed struct trusts the system's authorities. */
struct http_tls {
	struct str authority; /* trusted instead of the system's */
	struct str certificate, key; /* the client's */
	struct str server_name; /* sent and verified in place of the URL's host, and spelt as one */
	bool insecure;
};

/* Only `url` is required. */
struct http_request {
	struct str url;
	struct str_list headers; /* "Name: value" */
	struct http_tls tls;
	struct str proxy; /* overrides the proxy that the environment names */
	int64_t timeout_ms; /* for each transfer; with 0, only a silent server times out */
	bool private; /* the request has credentials, so no redirect may leave the server */
	struct pos pos; /* blamed for a failure */
	struct str known_version; /* of a body that need not be sent again; see revalidate.h */
};

struct http_response {
	long status;
	struct str body; /* followed by a NUL */
	struct http_headers headers;
	struct str url; /* that gave the reply, after redirects */
	bool is_known_version; /* the server confirms that one, and sends no body */
	bool untrusted; /* the request failed because the server's certificate did not verify */
	bool unreachable; /* it failed because no whole reply came */
};

/* Follows redirects. A reply of any status is a success, unless it is over LIMIT_FILE_BYTES. */
bool http_get(const struct libcurl *curl, struct arena *arena, struct diag *diag,
	      const struct http_request *request, struct http_response *response);

static inline bool http_is_success(const struct http_response *response)
{
	return response->status / 100 == 2;
}

/* Whether the status says nothing about the URL: the server wants credentials, or is in trouble. */
bool http_is_unavailable(const struct http_response *response);

/* Formats a status for messages, such as "404 Not Found". */
struct str http_status_text(struct arena *arena, long status);

#endif
