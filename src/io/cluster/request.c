/* Sending a request to a cluster, trying again, and explaining a refusal. */
#include <unistd.h>

#include "base/os/clock.h"
#include "io/cluster/cluster.h"
#include "io/net/libcurl.h"
#include "io/net/url.h"
#include "yaml/read/read.h"

enum {
	HTTP_UNAUTHORIZED = 401,
	HTTP_FORBIDDEN = 403,
	HTTP_TOO_MANY_REQUESTS = 429,
	HTTP_FIRST_SERVER_ERROR = 500,
	MOST_RETRIES = 10,
	MS_PER_SECOND = 1000,
	DEFAULT_RETRY_MS = 10 * 60 * MS_PER_SECOND,
};

/* Returns the message of a Status reply, or "" if there is none or it echoes the credential. */
static struct str server_message(struct arena *arena, const struct cluster *cluster,
				 struct str body)
{
	struct diag ignored = {.arena = arena};
	struct node *status;

	if (!json_read(arena, &ignored, source_new(arena, STR(""), body), &status))
		return STR("");

	struct str message = node_value(node_get(status, STR("message")));

	return cluster->secret.len && str_contains(message, cluster->secret) ? STR("") : message;
}

bool cluster_report_status(struct diag *diag, const struct cluster *cluster, const char *path,
			   const char *permission, const struct http_response *response)
{
	struct arena *arena = diag->arena;
	const struct http_request *request = &cluster->request;
	const char *server = url_redacted(arena, request->url).ptr;
	const char *status = http_status_text(arena, response->status).ptr;
	struct str message = server_message(arena, cluster, response->body);

	if (response->status == HTTP_UNAUTHORIZED) {
		error_at(diag, NO_POS, "%s did not accept the credentials: %s", server, status);
		if (!url_is_https(request->url))
			return error_hint(diag,
					  "none are sent over plain HTTP; use an https:// server");
		if (!cluster->secret.len && !request->tls.certificate.len)
			return error_hint(diag, "the context has none; give it a user");
		return error_hint(diag, "they may have expired; log in to the cluster again");
	}
	error_at(diag, NO_POS, "%s answered %s for %s%s%.*s", server, status, path,
		 message.len ? ": " : "", STR_ARG(message));
	if (response->status == HTTP_FORBIDDEN)
		diag_hint(diag, "the user needs permission to %s", permission);
	else if (response->headers.retry_after.len)
		diag_hint(diag, "it is busy; try again later");
	return false;
}

/* Upstream: rest/with_retry.go in client-go, which takes a number of seconds but not a date. */
static bool wait_to_retry(const struct http_response *response, int64_t deadline_ms)
{
	int64_t seconds;

	if ((response->status != HTTP_TOO_MANY_REQUESTS &&
	     response->status < HTTP_FIRST_SERVER_ERROR) ||
	    !str_to_int(response->headers.retry_after, &seconds) ||
	    seconds > (deadline_ms - clock_ms()) / MS_PER_SECOND)
		return false;
	if (seconds > 0)
		sleep((unsigned)seconds);
	return true;
}

static bool get_with_retries(const struct libcurl *curl, struct arena *arena, struct diag *diag,
			     const struct http_request *request, struct http_response *response)
{
	int64_t deadline_ms =
		clock_ms() + (request->timeout_ms ? request->timeout_ms : DEFAULT_RETRY_MS);

	for (int retries = 0; http_get(curl, arena, diag, request, response); retries++)
		if (retries == MOST_RETRIES || !wait_to_retry(response, deadline_ms))
			return true;
	return false;
}

bool cluster_request(struct arena *arena, struct diag *diag, const struct cluster *cluster,
		     const char *path, const char *media_type, struct http_response *response)
{
	const struct libcurl *curl = libcurl_open(arena, diag, NO_POS);
	struct http_request request = cluster->request;

	if (!curl)
		return false;
	request.url = str_concat(arena, request.url, str_from(path));
	request.headers.capacity = 0; /* so that the push copies the cluster's list */
	ARRAY_PUSH(arena, &request.headers, str_format(arena, "Accept: %s", media_type));
	if (get_with_retries(curl, arena, diag, &request, response))
		return true;
	if (response->untrusted)
		diag_hint(diag,
			  "check certificate-authority and tls-server-name in the kubeconfig");
	return false;
}

bool cluster_get(struct arena *arena, struct diag *diag, const struct cluster *cluster,
		 const char *path, const char *media_type, struct str *body)
{
	const char *permission = str_format(arena, "get the non-resource URL %s", path).ptr;
	struct http_response response;

	if (!cluster_request(arena, diag, cluster, path, media_type, &response))
		return false;
	*body = response.body;
	return http_is_success(&response) ||
	       cluster_report_status(diag, cluster, path, permission, &response);
}
