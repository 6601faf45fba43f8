#include "io/net/transfer.h"

#include <unistd.h>

#include "base/core/ascii.h"
#include "base/core/buf.h"
#include "base/core/escape.h"
#include "base/core/limits.h"
#include "base/core/memory.h"
#include "base/os/system.h"
#include "io/net/libcurl.h"
#include "io/net/proxy.h"
#include "io/net/revalidate.h"
#include "io/net/trust.h"

enum {
	NOT_MODIFIED = 304,
	SILENCE_SECONDS = 30,
	MAX_PEM_FILES =
		6, /* the authorities, a certificate and its key, for a server and a proxy */
};

/* libcurl takes PEM text through either of two options. */
struct pem_option {
	CURLoption file, blob;
};

/* The server and an HTTPS proxy get the same TLS settings, as in Go, through other options. */
struct tls_options {
	CURLoption verify_peer, verify_host, authority_folder;
	struct pem_option authorities, certificate, key;
	bool always_trusts_system;
};

static const struct tls_options server_tls = {
	.verify_peer = CURLOPT_SSL_VERIFYPEER,
	.verify_host = CURLOPT_SSL_VERIFYHOST,
	.authority_folder = CURLOPT_CAPATH,
	.authorities = {CURLOPT_CAINFO, CURLOPT_CAINFO_BLOB},
	.certificate = {CURLOPT_SSLCERT, CURLOPT_SSLCERT_BLOB},
	.key = {CURLOPT_SSLKEY, CURLOPT_SSLKEY_BLOB},
};

static const struct tls_options proxy_tls = {
	.verify_peer = CURLOPT_PROXY_SSL_VERIFYPEER,
	.verify_host = CURLOPT_PROXY_SSL_VERIFYHOST,
	.authority_folder = CURLOPT_PROXY_CAPATH,
	.authorities = {CURLOPT_PROXY_CAINFO, CURLOPT_PROXY_CAINFO_BLOB},
	.certificate = {CURLOPT_PROXY_SSLCERT, CURLOPT_PROXY_SSLCERT_BLOB},
	.key = {CURLOPT_PROXY_SSLKEY, CURLOPT_PROXY_SSLKEY_BLOB},
	.always_trusts_system = true,
};

struct transfer {
	const struct libcurl *curl;
	struct arena *arena;
	const struct http_request *request;
	struct str url;
	bool keeps_encoding; /* the body is taken as it comes, whatever Content-Encoding says */
	struct str proxy;
	struct str condition; /* a header that asks only for a changed body, or "" */
	struct http_headers headers;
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

/*
 * A key must not reach the disk. A file in memory is tried before a blob, because a libcurl that is
 * built on GnuTLS ignores blobs.
 */
static void set_pem(struct transfer *transfer, struct pem_option option, struct str pem)
{
	if (!pem.len)
		return;

	struct str path;
	int file = system_open_memory_file(transfer->arena, pem, &path);

	if (file < 0) {
		struct curl_blob blob = {(char *)pem.ptr, pem.len, CURL_BLOB_COPY};

		/* This keeps libcurl from reading its default file as well. */
		SET_OPTION(transfer, option.file, (char *)NULL);
		SET_OPTION(transfer, option.blob, &blob);
		return;
	}
	transfer->pem_files[transfer->pem_file_count++] = file;
	set_text(transfer, option.file, path);
}

static void set_authorities(struct transfer *transfer, const struct tls_options *options)
{
	struct str own = transfer->request->tls.authority;
	struct trust trust = {0};

	trust_add_pem(&trust, own);
	if (!own.len || options->always_trusts_system)
		trust_add_system(&trust);
	if (!trust.pem.len)
		keep_first_error(transfer, CURLE_SSL_CACERT_BADFILE);
	set_pem(transfer, options->authorities, buf_str(&trust.pem));
	trust_release(&trust);

	/* The result is ignored: it fails only if libcurl has no CA folder anyway. */
	transfer->curl->easy_setopt(transfer->handle, options->authority_folder, (char *)NULL);
}

static void set_tls(struct transfer *transfer, struct str url, const struct tls_options *options)
{
	const struct http_tls *tls = &transfer->request->tls;

	if (!str_eq_ignoring_case(url_split(url).scheme, STR("https")))
		return;
	if (tls->insecure) {
		SET_OPTION(transfer, options->verify_peer, 0L);
		SET_OPTION(transfer, options->verify_host, 0L);
	} else {
		set_authorities(transfer, options);
	}
	set_pem(transfer, options->certificate, tls->certificate);
	set_pem(transfer, options->key, tls->key);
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
	transfer->condition =
		revalidate_header(arena, transfer->request->known_version, transfer->url);
	if (transfer->condition.len)
		headers = prepend(arena, transfer->condition, headers);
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
	if (proxy.len)
		transfer->proxy = proxy_spelt_for_libcurl(transfer->arena, proxy);
	set_text(transfer, CURLOPT_PROXY, transfer->proxy);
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

/* NOLINTNEXTLINE(readability-non-const-parameter): the type is libcurl's */
static size_t note_header(char *bytes, size_t size, size_t count, void *context)
{
	struct transfer *transfer = context;

	http_headers_read(transfer->arena, &transfer->headers, (struct str){bytes, size * count});
	return size * count;
}

static void set_options(struct transfer *transfer)
{
	struct url url = url_split(transfer->url);

	SET_OPTION(transfer, CURLOPT_ERRORBUFFER, transfer->detail);
	SET_OPTION(transfer, CURLOPT_WRITEFUNCTION, append_to_body);
	SET_OPTION(transfer, CURLOPT_WRITEDATA, transfer);
	SET_OPTION(transfer, CURLOPT_HEADERFUNCTION, note_header);
	SET_OPTION(transfer, CURLOPT_HEADERDATA, transfer);
	SET_OPTION(transfer, CURLOPT_NOSIGNAL, 1L);
	SET_OPTION(transfer, CURLOPT_PATH_AS_IS, 1L);
	SET_OPTION(transfer, CURLOPT_USERAGENT, "kustc/" KUSTC_VERSION);
	if (!transfer->keeps_encoding)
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
	set_tls(transfer, transfer->url, &server_tls);
	set_tls(transfer, transfer->proxy, &proxy_tls);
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
		error_at(diag, request->pos,
			 "cannot fetch %s: no trusted certificate authority can be read", shown);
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

/* `*redirect` is the URL that the reply redirects to, or "". */
static void perform(struct transfer *transfer, struct http_response *response, struct str *redirect)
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
	response->unreachable = transfer->code != CURLE_OK &&
				transfer->code != CURLE_URL_MALFORMAT &&
				transfer->code != CURLE_FILESIZE_EXCEEDED;
	response->headers = transfer->headers;
	response->url = transfer->url;
	response->is_known_version = transfer->condition.len && response->status == NOT_MODIFIED;
}

/*
 * Go decodes gzip and ignores any other Content-Encoding, such as the `aws-chunked` or `UTF-8` of
 * an object store. libcurl refuses those, and must know before a transfer not to decode.
 */
static bool failed_on_other_encoding(const struct transfer *transfer)
{
	return (transfer->code == CURLE_BAD_CONTENT_ENCODING ||
		transfer->code == CURLE_WRITE_ERROR) &&
	       transfer->headers.content_encoding.len &&
	       !str_eq_ignoring_case(transfer->headers.content_encoding, STR("gzip"));
}

bool transfer_run(const struct libcurl *curl, struct arena *arena, struct diag *diag,
		  const struct http_request *request, struct str *url,
		  struct http_response *response)
{
	struct transfer transfer = {curl, arena, request, *url};

	perform(&transfer, response, url);
	if (failed_on_other_encoding(&transfer)) {
		transfer = (struct transfer){curl, arena, request, transfer.url,
					     .keeps_encoding = true};
		perform(&transfer, response, url);
	}
	return transfer.code == CURLE_OK || report_failure(&transfer, diag);
}
