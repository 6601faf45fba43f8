#include "io/net/headers.h"

static struct str *member_for(struct http_headers *headers, struct str name)
{
	if (str_eq_ignoring_case(name, STR("Content-Encoding")))
		return &headers->content_encoding;
	if (str_eq_ignoring_case(name, STR("Retry-After")))
		return &headers->retry_after;
	if (str_eq_ignoring_case(name, STR("ETag")))
		return &headers->etag;
	if (str_eq_ignoring_case(name, STR("Last-Modified")))
		return &headers->last_modified;
	return str_eq_ignoring_case(name, STR("Date")) ? &headers->date : NULL;
}

void http_headers_read(struct arena *arena, struct http_headers *headers, struct str line)
{
	struct str name, value;

	/* A proxy's reply to CONNECT, or an interim reply, may have come before this one. */
	if (str_starts_with(line, STR("HTTP/")))
		*headers = (struct http_headers){0};
	if (!str_cut(line, ':', &name, &value))
		return;
	if (str_eq_ignoring_case(name, STR("Cache-Control")))
		headers->no_store |= str_contains(str_lower(arena, value), STR("no-store"));

	struct str *member = member_for(headers, name);

	if (member)
		*member = str_copy(arena, str_trim(value));
}
