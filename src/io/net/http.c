#include "io/net/http.h"

#include "base/core/memory.h"
#include "io/net/transfer.h"
#include "io/net/url.h"

enum { MAX_REDIRECTS = 10 };

/*
 * Fails if `*redirect` leaves the request's server. Otherwise it restores the real host, since a
 * relative redirect comes back with the TLS server name; see transfer.c.
 */
static bool keep_on_server(struct arena *arena, const struct http_request *request,
			   struct str *redirect)
{
	struct url server = url_split(request->url), target = url_split(*redirect);
	struct str name = request->tls.server_name;

	if (!str_eq_ignoring_case(target.scheme, server.scheme) ||
	    !str_eq(target.port, server.port))
		return false;
	if (!str_eq_ignoring_case(target.host, server.host) &&
	    !(name.len && str_eq_ignoring_case(target.host, name)))
		return false;
	*redirect = str_concat(
		arena, str_slice(request->url, 0, request->url.len - server.rest.len), target.rest);
	return true;
}

bool http_get(const struct libcurl *curl, struct arena *arena, struct diag *diag,
	      const struct http_request *request, struct http_response *response)
{
	const char *shown = url_redacted(arena, request->url).ptr;
	struct str url = request->url;

	*response = (struct http_response){0};
	for (int redirects = 0; redirects < MAX_REDIRECTS; redirects++) {
		if (!url_is_http(url))
			return error_at(diag, request->pos, "cannot fetch %s: %s not HTTP or HTTPS",
					shown,
					redirects ? "it redirects to a URL that is" : "it is");
		if (!transfer_run(curl, arena, diag, request, &url, response))
			return false;
		if (!url.len)
			return true;
		if (request->private && !keep_on_server(arena, request, &url))
			return error_at(diag, request->pos,
					"cannot fetch %s: it redirects to another server, %.*s, "
					"which must not get the credentials",
					shown, STR_ARG(url_split(url).host_and_port));
	}
	return error_at(diag, request->pos, "cannot fetch %s: stopped after %d redirects", shown,
			MAX_REDIRECTS);
}

bool http_is_unavailable(const struct http_response *response)
{
	static const short statuses[] = {401, 403, 407, 408, 429};

	for (size_t i = 0; i < COUNT_OF(statuses); i++)
		if (statuses[i] == response->status)
			return true;
	return response->status / 100 == 5;
}

struct str http_status_text(struct arena *arena, long status)
{
	static const struct {
		short status;
		char reason[sizeof("Proxy Authentication Required")];
	} reasons[] = {
		{400, "Bad Request"},	    {401, "Unauthorized"},
		{403, "Forbidden"},	    {404, "Not Found"},
		{406, "Not Acceptable"},    {407, "Proxy Authentication Required"},
		{429, "Too Many Requests"}, {500, "Internal Server Error"},
		{502, "Bad Gateway"},	    {503, "Service Unavailable"},
		{504, "Gateway Timeout"},
	};

	for (size_t i = 0; i < COUNT_OF(reasons); i++)
		if (reasons[i].status == status)
			return str_format(arena, "%ld %s", status, reasons[i].reason);
	return str_format(arena, "%ld", status);
}
