#include "io/net/http.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/core/ascii.h"
#include "base/core/buf.h"
#include "base/core/escape.h"
#include "base/core/limits.h"
#include "base/core/memory.h"
#include "base/os/system.h"
#include "io/net/libcurl.h"
#include "io/net/proxy.h"

enum {
	MAX_REDIRECTS = 10,
	SILENCE_SECONDS = 30,
	MAX_PEM_FILES = 3,
};

/* One request and its answer; a redirect starts another. */
struct transfer {
	const struct libcurl *curl;
	struct arena *arena;
	const struct http_request *request;
	struct str url, proxy;
	CURL *handle;
	CURLcode code; /* the first failure */
	struct buf body;
	int pem_files[MAX_PEM_FILES];
	size_t pem_file_count;
	char detail[CURL_ERROR_SIZE];
};

static void keep_first_error(struct transfer *transfer, CURLcode code)
{
	if (transfer->code == CURLE_OK)
		transfer->code = code;
}

#define SET_OPTION(transfer, option, value) \
	keep_first_error((transfer),        \
			 (transfer)->curl->easy_setopt((transfer)->handle, (option), (value)))

static void set_text(struct transfer *transfer, CURLoption option, struct str text)
{
	SET_OPTION(transfer, option, str_copy(transfer->arena, text).ptr);
}

/* libcurl only reads the list, so it can live in the arena. */
static struct curl_slist *prepend(struct arena *arena, struct str text, struct curl_slist *list)
{
	struct curl_slist item = {(char *)str_copy(arena, text).ptr, list};

	return arena_copy(arena, &item, sizeof(item));
}

/* Uses a file in memory, since a key must not reach the disk and not every libcurl takes blobs. */
static void set_pem(struct transfer *transfer, CURLoption option, struct str pem)
{
	if (!pem.len)
		return;

	struct str path;
	int file = system_open_memory_file(transfer->arena, pem, &path);

	if (file < 0) {
		keep_first_error(transfer, CURLE_OUT_OF_MEMORY);
		return;
	}
	transfer->pem_files[transfer->pem_file_count++] = file;
	set_text(transfer, option, path);
}

static void set_from_environment(struct transfer *transfer, CURLoption option, const char *name)
{
	struct str value = str_from(getenv(name));

	if (value.len)
		set_text(transfer, option, value);
}

static void set_tls(struct transfer *transfer)
{
	const struct http_tls *tls = &transfer->request->tls;

	if (tls->insecure) {
		SET_OPTION(transfer, CURLOPT_SSL_VERIFYPEER, 0L);
		SET_OPTION(transfer, CURLOPT_SSL_VERIFYHOST, 0L);
	} else if (tls->authority.len) {
		set_pem(transfer, CURLOPT_CAINFO, tls->authority);

		/* The result is ignored: it fails only if libcurl has no CA folder anyway. */
		transfer->curl->easy_setopt(transfer->handle, CURLOPT_CAPATH, (char *)NULL);
	} else {
		set_from_environment(transfer, CURLOPT_CAINFO, "SSL_CERT_FILE");
		set_from_environment(transfer, CURLOPT_CAPATH, "SSL_CERT_DIR");
	}
	set_pem(transfer, CURLOPT_SSLCERT, tls->certificate);
	set_pem(transfer, CURLOPT_SSLKEY, tls->key);
}

/*
 * libcurl verifies the URL's host, so a TLS server name goes into the URL, and CONNECT_TO leads the
 * connection back to the real host.
 */
static void set_destination(struct transfer *transfer, const struct url *url)
{
	struct arena *arena = transfer->arena;
	struct str name = transfer->request->tls.server_name, address = transfer->url;
	struct curl_slist *headers = NULL;
	struct buf escaped = {0};

	if (name.len && str_eq_ignoring_case(url->scheme, STR("https"))) {
		struct str route =
			str_format(arena, "::%.*s:%.*s", STR_ARG(url->host), STR_ARG(url->port));

		address = str_format(arena, "https://%.*s:%.*s%.*s", STR_ARG(name),
				     STR_ARG(url->port), STR_ARG(url->rest));
		headers =
			prepend(arena, str_concat(arena, STR("Host: "), url->host_and_port), NULL);
		SET_OPTION(transfer, CURLOPT_CONNECT_TO, prepend(arena, route, NULL));
	}
	ARRAY_EACH(header, &transfer->request->headers)
		headers = prepend(arena, *header, headers);
	SET_OPTION(transfer, CURLOPT_HTTPHEADER, headers);
	/* Go escapes the spaces and other bytes that libcurl would refuse. */
	buf_add_percent_encoded(&escaped, address, ascii_is_visible);
	set_text(transfer, CURLOPT_URL, buf_finish(&escaped, arena));
}

static void set_proxy(struct transfer *transfer, const struct url *url)
{
	struct str proxy = transfer->request->proxy;

	if (!proxy.len)
		proxy = proxy_from_environment(transfer->arena, url);

	/* Go lets a SOCKS proxy resolve host names, which libcurl spells socks5h. */
	if (str_strip_prefix(&proxy, STR("socks5://")))
		proxy = str_concat(transfer->arena, STR("socks5h://"), proxy);
	transfer->proxy = proxy;
	set_text(transfer, CURLOPT_PROXY, proxy);
	set_text(transfer, CURLOPT_NOPROXY, STR(""));
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the type is libcurl's */
static size_t append_to_body(char *bytes, size_t size, size_t count, void *context)
{
	struct transfer *transfer = context;

	if (size * count > LIMIT_FILE_BYTES - transfer->body.len) {
		keep_first_error(transfer, CURLE_FILESIZE_EXCEEDED);
		return 0;
	}
	buf_add(&transfer->body, (struct str){bytes, size * count});
	return size * count;
}

static void set_options(struct transfer *transfer)
{
	struct url url = url_split(transfer->url);

	SET_OPTION(transfer, CURLOPT_ERRORBUFFER, transfer->detail);
	SET_OPTION(transfer, CURLOPT_WRITEFUNCTION, append_to_body);
	SET_OPTION(transfer, CURLOPT_WRITEDATA, transfer);
	SET_OPTION(transfer, CURLOPT_NOSIGNAL, 1L);
	SET_OPTION(transfer, CURLOPT_PATH_AS_IS, 1L);
	SET_OPTION(transfer, CURLOPT_USERAGENT, "kustc/" KUSTC_VERSION);
	SET_OPTION(transfer, CURLOPT_ACCEPT_ENCODING, "gzip");
	SET_OPTION(transfer, CURLOPT_MAXFILESIZE, (long)LIMIT_FILE_BYTES);
	if (transfer->request->timeout_ms) {
		SET_OPTION(transfer, CURLOPT_TIMEOUT_MS, (long)transfer->request->timeout_ms);
	} else {
		SET_OPTION(transfer, CURLOPT_CONNECTTIMEOUT, (long)SILENCE_SECONDS);
		SET_OPTION(transfer, CURLOPT_LOW_SPEED_TIME, (long)SILENCE_SECONDS);
		SET_OPTION(transfer, CURLOPT_LOW_SPEED_LIMIT, 1L);
	}
	set_destination(transfer, &url);
	set_proxy(transfer, &url);
	set_tls(transfer);
}

static const char *describe_failure(CURLcode code)
{
	switch (code) {
	case CURLE_COULDNT_RESOLVE_HOST:
		return "unknown host";
	case CURLE_COULDNT_RESOLVE_PROXY:
		return "the proxy cannot be found";
	case CURLE_COULDNT_CONNECT:
		return "cannot connect";
	case CURLE_OPERATION_TIMEDOUT:
		return "the request timed out";
	case CURLE_PEER_FAILED_VERIFICATION:
		return "the server's certificate is not trusted";
	case CURLE_SSL_CACERT_BADFILE:
		return "the certificate authority is not valid PEM";
	case CURLE_SSL_CERTPROBLEM:
		return "the client certificate or its key cannot be used";
	case CURLE_SSL_CONNECT_ERROR:
		return "the TLS handshake failed";
	case CURLE_PARTIAL_FILE:
	case CURLE_GOT_NOTHING:
	case CURLE_HTTP2_STREAM:
		return "the reply was cut off";
	case CURLE_RECV_ERROR:
	case CURLE_SEND_ERROR:
		return "the connection was cut off";
	default:
		return "the request failed";
	}
}

static bool report_failure(const struct transfer *transfer, struct diag *diag)
{
	const struct http_request *request = transfer->request;
	const char *shown = url_redacted(transfer->arena, request->url).ptr;
	struct str detail = str_trim(str_from(transfer->detail));

	if (transfer->code == CURLE_FILESIZE_EXCEEDED)
		return error_at(diag, request->pos,
				"cannot fetch %s: the reply is over the size limit of %d MB", shown,
				LIMIT_FILE_BYTES / MEGABYTE);
	if (transfer->code == CURLE_SSL_CACERT_BADFILE && !request->tls.authority.len) {
		error_at(
			diag, request->pos,
			"cannot fetch %s: the trusted certificate authorities cannot be read (%.*s)",
			shown, STR_ARG(detail));
		return error_hint(diag,
				  "install ca-certificates, or set SSL_CERT_FILE to a PEM file");
	}

	/* libcurl quotes a proxy URL that it cannot parse, password and all. */
	if (!detail.len || (str_has_char(transfer->proxy, '@') && str_has_char(detail, '@')))
		detail = str_from(transfer->curl->easy_strerror(transfer->code));
	return error_at(diag, request->pos, "cannot fetch %s%s: %s (%.*s)", shown,
			transfer->proxy.len ? " through the proxy" : "",
			describe_failure(transfer->code), STR_ARG(detail));
}

/* Makes one transfer. `*redirect` is the URL that the reply redirects to, or "". */
static bool perform(struct transfer *transfer, struct diag *diag, struct http_response *response,
		    struct str *redirect)
{
	const struct libcurl *curl = transfer->curl;
	const char *location = NULL;

	transfer->handle = curl->easy_init();
	if (!transfer->handle)
		out_of_memory();
	set_options(transfer);
	if (transfer->code == CURLE_OK)
		keep_first_error(transfer, curl->easy_perform(transfer->handle));
	curl->easy_getinfo(transfer->handle, CURLINFO_RESPONSE_CODE, &response->status);
	curl->easy_getinfo(transfer->handle, CURLINFO_REDIRECT_URL, &location);
	*redirect = str_copy(transfer->arena, str_from(location));
	curl->easy_cleanup(transfer->handle);
	while (transfer->pem_file_count)
		close(transfer->pem_files[--transfer->pem_file_count]);

	if (transfer->code != CURLE_OK || redirect->len)
		buf_release(&transfer->body);
	response->body = buf_finish(&transfer->body, transfer->arena);
	response->untrusted = transfer->code == CURLE_PEER_FAILED_VERIFICATION;
	return transfer->code == CURLE_OK || report_failure(transfer, diag);
}

/*
 * Fails if `*redirect` leaves the request's server. Otherwise it restores the real host, since a
 * relative redirect comes back with the TLS server name; see set_destination.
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
		struct transfer transfer = {curl, arena, request, url};

		if (!url_is_http(url))
			return error_at(diag, request->pos, "cannot fetch %s: %s not HTTP or HTTPS",
					shown,
					redirects ? "it redirects to a URL that is" : "it is");
		if (!perform(&transfer, diag, response, &url))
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
